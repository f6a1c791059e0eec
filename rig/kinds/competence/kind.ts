import * as z from 'zod';
import { messageOf } from '../../records/errors.js';
import { Family } from '../../versions/family.js';
import type { Kind, Scorer, ScorerOptions } from '../kind.js';
import { controlsOf, MEASURE } from './controls.js';
import { TOP_LEVEL } from './generators/generator.js';
import { GENERATOR_NAMES } from './generators/generators.js';
import { judge } from './judge.js';
import { rubricOf } from './rubric.js';
import { itemTask } from './tasks.js';

const fields = z.strictObject({
  generator: z.enum(GENERATOR_NAMES).describe('The kind of item.'),
  level: z.int().min(1).max(TOP_LEVEL).describe(`How hard it is, from 1 to ${TOP_LEVEL}.`),
  seed: z.union([z.string(), z.int()]).optional().describe("Picks the item. The task's id by default."),
});

const GRADERS = new Family<{ judge: typeof judge; controlsOf: typeof controlsOf }, 'answer'>('answer', {
  'answer/1': () => ({ judge, controlsOf }),
});

async function openScorer({ versions }: ScorerOptions): Promise<Scorer> {
  const grader = await GRADERS.load(versions?.answer ?? GRADERS.newest);
  return {
    measures: [MEASURE],
    notices: [],
    controls: async (task) => grader.controlsOf(rubricOf(task)),
    async score(task, { answer }) {
      try {
        return grader.judge(rubricOf(task), answer.toString('utf8'));
      } catch (error) {
        const measures = { [MEASURE]: { state: 'check_failed', why: messageOf(error) } } as const;
        return { artifact: null, rule: 'no_answer', measures, files: {} };
      }
    },
    close: async () => {},
  };
}

/** Generated items with computed answers. `baseline` and `check` make them by the hundred; a suite can name single ones. */
export const competence: Kind<z.infer<typeof fields>> = {
  name: 'competence',
  measures: [MEASURE],
  families: [GRADERS],
  fields,
  freeze: async ({ generator, level, seed }, { id }) => itemTask(generator, level, String(seed ?? id)),
  openScorer,
};
