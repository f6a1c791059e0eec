import { CHOICE_QUESTIONS } from '../kinds/competence/choices.js';
import { choiceTask, itemTask } from '../kinds/competence/tasks.js';
import type { FrozenTask } from '../kinds/kind.js';
import { FORMAT } from '../records/fields.js';
import { sha256 } from '../records/hash.js';
import type { TaskRecord } from '../records/plan.js';
import { seededRandom } from '../stats/random.js';
import { allocate } from './decide/allocate.js';
import type { Design } from './design.js';
import { kindTitle } from './wording.js';

export interface DesignedTask {
  record: TaskRecord;
  prompt: string;
}

function designed(id: string, title: string, tag: string, { prompt, rubric, files }: FrozenTask): DesignedTask {
  const names = { kind: 'competence', id, title, tags: [tag] };
  return { record: { type: 'task', format: FORMAT, ...names, prompt: sha256(prompt), rubric, files }, prompt };
}

/** Items and open questions, shuffled together so that no stretch of the run holds only one sort. */
export function tasksOf({ seed, strata, items, choices }: Design): DesignedTask[] {
  const graded = allocate(strata, items).map(({ generator, level }, index) =>
    designed(
      `${generator}-${index + 1}`,
      `${kindTitle(generator)}, level ${level}`,
      generator,
      itemTask(generator, level, `${seed}/${index}`),
    ),
  );
  const open = Object.keys(CHOICE_QUESTIONS).flatMap((question) =>
    Array.from({ length: choices }, (_, index) =>
      designed(`choice-${question}-${index + 1}`, `Open choice: ${question}`, 'identity', choiceTask(question)),
    ),
  );
  return seededRandom(`${seed}/order`).shuffle([...graded, ...open]);
}
