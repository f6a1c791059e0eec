import * as z from 'zod';
import { messageOf } from '../../records/errors.js';
import type { TaskRecord } from '../../records/plan.js';
import type { Judgement, Kind, Submission } from '../kind.js';
import { controlsOf, MEASURE } from './controls.js';
import { TOP_LEVEL } from './generators/generator.js';
import { GENERATOR_NAMES } from './generators/generators.js';
import { judge, SCORER } from './judge.js';
import { rubricOf } from './rubric.js';
import { itemTask } from './tasks.js';

const fields = z.strictObject({
  generator: z.enum(GENERATOR_NAMES).describe('The kind of item.'),
  level: z.int().min(1).max(TOP_LEVEL).describe(`How hard it is, from 1 to ${TOP_LEVEL}.`),
  seed: z.union([z.string(), z.int()]).optional().describe("Picks the item. The task's id by default."),
});

async function score(task: TaskRecord, { answer }: Submission): Promise<Judgement> {
  try {
    return judge(rubricOf(task), answer.toString('utf8'));
  } catch (error) {
    const measures = { [MEASURE]: { state: 'check_failed', why: messageOf(error) } } as const;
    return { artifact: null, rule: 'no_answer', measures, files: {} };
  }
}

/** Generated items with computed answers. `baseline` and `check` make them by the hundred; a suite can name single ones. */
export const competence: Kind<z.infer<typeof fields>> = {
  name: 'competence',
  scorers: { [MEASURE]: [SCORER] },
  fields,
  freeze: async ({ generator, level, seed }, { id }) => itemTask(generator, level, String(seed ?? id)),
  openScorer: async () => ({
    measures: [MEASURE],
    notices: [],
    controls: async (task) => controlsOf(rubricOf(task)),
    score,
    close: async () => {},
  }),
};
