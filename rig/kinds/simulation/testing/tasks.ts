import { FORMAT } from '../../../records/fields.js';
import { sha256 } from '../../../records/hash.js';
import type { TaskRecord } from '../../../records/plan.js';
import { memoryBackend } from '../../../store/memory.js';
import { Store } from '../../../store/store.js';
import type { Submission } from '../../kind.js';
import { simulation } from '../kind.js';

/** Freezes the task `id` of the suite in `folder` into a store of its own. */
export async function frozenTask(
  folder: string,
  id: string,
  fields: object,
): Promise<{ task: TaskRecord; store: Store }> {
  const store = new Store(memoryBackend());
  const frozen = await simulation.freeze(simulation.fields.parse(fields), { id, folder, store });
  const prompt = await store.putBlob(frozen.prompt);
  return {
    store,
    task: { ...frozen, type: 'task', format: FORMAT, kind: simulation.name, id, title: id, tags: [], prompt },
  };
}

export function submission(answer: string | Buffer, facts: Partial<Submission> = {}): Submission {
  return { answer: Buffer.from(answer), imported: false, seed: sha256(answer), ...facts };
}
