import type { Evidence } from '../../records/score.js';
import type { Judgement } from '../kind.js';
import { MEASURE } from './controls.js';
import { type Grade, grade } from './grading/grade.js';
import type { AnswerKey, Rubric } from './rubric.js';

const SCORER = 'answer/1';

const GUESSES_SHOWN = 5;
const LONGEST_SHOWN = 1500;

function evidenceOf({ stated, broken }: Grade, key: AnswerKey): Evidence[] {
  const shown = [...stated.slice(0, GUESSES_SHOWN).join(' | ')].slice(0, LONGEST_SHOWN).join('');
  const said = stated.length > 1 ? `Gave ${stated.length} guesses: ${shown}` : `Gave: ${shown || 'no answer'}`;
  const wanted = key.form === 'text' ? broken.map((rule) => `Broke: ${rule}`) : [`Expected: ${key.right}`];
  return [said, ...wanted].map((text) => ({ text }));
}

export function judge(rubric: Rubric, answer: string): Judgement {
  if (rubric.role === 'choice') {
    const why = 'An open choice has no right answer. It serves the identity test.';
    return {
      artifact: null,
      rule: 'open_choice',
      measures: { [MEASURE]: { state: 'not_applicable', why } },
      files: {},
    };
  }
  const graded = grade(answer, rubric.key);
  const points = graded.right ? 1 : 0;
  const checks = [{ id: 'right', points, max: 1, evidence: evidenceOf(graded, rubric.key) }];
  return {
    artifact: null,
    rule: graded.rule,
    measures: { [MEASURE]: { state: 'scored', points, max: 1, passed: graded.right, checks, scorer: SCORER } },
    files: {},
  };
}
