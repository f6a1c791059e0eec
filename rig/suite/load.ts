import { resolve } from 'node:path';
import * as z from 'zod';
import type { Kind } from '../kinds/kind.js';
import { loadKind } from '../kinds/kinds.js';
import { KeepbenchError } from '../records/errors.js';
import { FORMAT } from '../records/fields.js';
import type { TaskRecord } from '../records/plan.js';
import type { Store } from '../store/store.js';
import { nearestWord } from '../user-files/nearest-word.js';
import { YamlFile } from '../user-files/yaml-file.js';
import { locateSuite, type SuiteLocation } from './locate.js';
import { DEFAULT_KIND, type ModelChoice, type SettingsChoice, suiteFields, suiteSchema } from './schema.js';

/** A suite with its tasks frozen: their prompts and files are in the store that it was loaded into. */
export interface Suite {
  name: string;
  title: string;
  kind: string;
  cutoffs: 'invalid' | 'wrong';
  tasks: TaskRecord[];
  draws?: number;
  settings?: SettingsChoice;
  models?: ModelChoice[];
}

interface TaskSource {
  id: string;
  freeze(store: Store): Promise<TaskRecord>;
}

type SuiteSource = Omit<Suite, 'tasks'> & { tasks: TaskSource[] };
type TaskFields = NonNullable<z.infer<typeof suiteFields>['tasks']>[number];

function taskSource(
  kind: Kind,
  written: TaskFields,
  folder: string,
  blame: (error: KeepbenchError) => Error,
): TaskSource {
  const { id, title = id, tags = [], ...fields } = written;
  const freeze = async (store: Store): Promise<TaskRecord> => {
    try {
      const { prompt, rubric, files } = await kind.freeze(kind.fields.parse(fields), { id, folder, store });
      const promptHash = await store.putBlob(prompt);
      return { type: 'task', format: FORMAT, kind: kind.name, id, title, tags, prompt: promptHash, rubric, files };
    } catch (error) {
      const inSuite = error instanceof KeepbenchError && ['bad_suite', 'bad_input', 'not_found'].includes(error.code);
      throw inSuite ? blame(error) : error;
    }
  };
  return { id, freeze };
}

async function readSuite({ file: path, folder }: SuiteLocation, extenders: string[]): Promise<SuiteSource> {
  const file = await YamlFile.read(path, 'bad_suite');
  const lineage = file.validate(z.object({ kind: suiteFields.shape.kind, extends: suiteFields.shape.extends }));
  if (extenders.includes(resolve(path)))
    throw file.errorAt(['extends'], 'the suite extends itself.', 'Remove `extends`.');
  const base = lineage.extends
    ? await readSuite(locateSuite(lineage.extends, folder), [...extenders, resolve(path)])
    : undefined;
  const kind = await loadKind(lineage.kind ?? base?.kind ?? DEFAULT_KIND);
  if (base && base.kind !== kind.name) {
    throw file.errorAt(['kind'], `it extends a suite of ${base.kind} tasks.`, 'Keep one kind of task a suite.');
  }
  file.validate(suiteSchema(kind));
  const fields = file.validate(suiteFields);

  const tasks = [...(base?.tasks ?? [])];
  for (const [index, task] of (fields.tasks ?? []).entries()) {
    const at = ['tasks', index];
    if (tasks.some(({ id }) => id === task.id)) {
      throw file.errorAt([...at, 'id'], `there are two tasks named "${task.id}".`, 'Give each its own id.');
    }
    tasks.push(taskSource(kind, task, folder, (error) => file.errorAt(at, error.message, error.fix)));
  }
  if (tasks.length === 0) {
    throw file.errorAt(['tasks'], 'the suite has no tasks.', 'List some under `tasks`, or add `extends: simulations`.');
  }
  return {
    name: fields.name,
    title: fields.title ?? fields.name,
    kind: kind.name,
    cutoffs: fields.cutoffs ?? base?.cutoffs ?? 'invalid',
    draws: fields.draws ?? base?.draws,
    settings: { ...base?.settings, ...fields.settings },
    models: fields.models?.map((model) => (typeof model === 'string' ? { model } : model)) ?? base?.models,
    tasks,
  };
}

function chosen(suite: SuiteSource, ids: string[]): TaskSource[] {
  const known = suite.tasks.map(({ id }) => id);
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown === undefined) return suite.tasks.filter(({ id }) => ids.length === 0 || ids.includes(id));
  const meant = nearestWord(unknown, known);
  throw new KeepbenchError(
    'not_found',
    `The suite ${suite.name} has no task "${unknown}".`,
    `${meant ? `Did you mean "${meant}"? ` : ''}Its tasks are ${known.join(', ')}.`,
  );
}

/** Reads a built-in suite, a suite file or its folder, and freezes the named tasks (all by default) into `store`. */
export async function loadSuite(given: string, store: Store, taskIds: string[] = []): Promise<Suite> {
  const source = await readSuite(locateSuite(given), []);
  const tasks: TaskRecord[] = [];
  for (const task of chosen(source, taskIds)) tasks.push(await task.freeze(store));
  return { ...source, tasks };
}
