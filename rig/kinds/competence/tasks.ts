import { KeepbenchError } from '../../records/errors.js';
import { seededRandom } from '../../stats/random.js';
import type { FrozenTask } from '../kind.js';
import { choicePrompt } from './choices.js';
import { findGenerator, GENERATOR_NAMES } from './generators/generators.js';
import type { Rubric } from './rubric.js';

/** Names the generators' output and the open questions. A baseline holds only for the version that it was made with. */
export const ITEMS_VERSION = 'items/1';

export function itemTask(name: string, level: number, seed: string): FrozenTask {
  const generator = findGenerator(name);
  if (!generator) {
    throw new KeepbenchError(
      'bad_input',
      `There is no generator named "${name}".`,
      `Use one of ${GENERATOR_NAMES.join(', ')}, or upgrade keepbench.`,
    );
  }
  const { question, placeholder, key } = generator.generate(level, seededRandom(seed));
  const rubric: Rubric = { role: 'item', generator: name, level, key };
  return { prompt: `${question}\n\nEnd your reply with one line: Answer: <${placeholder}>`, rubric, files: {} };
}

export function choiceTask(question: string): FrozenTask {
  const rubric: Rubric = { role: 'choice', question };
  return { prompt: choicePrompt(question), rubric, files: {} };
}
