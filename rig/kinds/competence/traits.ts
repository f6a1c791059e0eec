import { PLAIN_TRAITS, type Traits } from '../traits.js';
import { rubricOf } from './rubric.js';

export const COMPETENCE_TRAITS: Traits = {
  ...PLAIN_TRAITS,
  endsInFinding: true,
  // Generated items are new in every run, so the items of one generator at one level are the draws of one task.
  comparedAs(task) {
    const rubric = rubricOf(task);
    if (rubric.role === 'choice') return null;
    const id = `${rubric.generator}/${rubric.level}`;
    return { id, prompt: id, rubric: id };
  },
};
