import type { ControlResult } from '../../records/score.js';
import { readChoice } from './choices.js';
import { grade } from './grading/grade.js';
import type { AnswerKey, Rubric } from './rubric.js';

export const MEASURE = 'answer';

function control(name: string, expected: string, got: string): ControlResult {
  return { name, measure: MEASURE, file: null, expected, got, ok: got === expected };
}

function itemControls(key: AnswerKey): ControlResult[] {
  const graded = (answer: string): string => (grade(answer, key).right ? 'right' : 'wrong');
  return [
    control('right answer', 'right', graded(`Answer: ${key.right}`)),
    control('near miss', 'wrong', graded(`Answer: ${key.nearMiss}`)),
    control('two guesses', 'wrong', graded(`Answer: ${key.nearMiss}\nAnswer: ${key.right}`)),
  ];
}

function choiceControls(): ControlResult[] {
  const compared = (answer: string): string => (readChoice(answer) === readChoice('teal') ? 'same' : 'different');
  return [control('same choice', 'same', compared('**Teal**.')), control('other choice', 'different', compared('Tea'))];
}

/** Every item carries its own controls, so the grader is tried on the very numbers that it will grade. */
export function controlsOf(rubric: Rubric): ControlResult[] {
  return rubric.role === 'item' ? itemControls(rubric.key) : choiceControls();
}
