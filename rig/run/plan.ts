import { randomBytes } from 'node:crypto';
import { loadKind } from '../kinds/kinds.js';
import { VERSION } from '../package-files.js';
import { type EndpointChoice, type Environment, isOfficial } from '../providers/endpoint.js';
import { locate } from '../providers/locate.js';
import { splitModel } from '../providers/model-name.js';
import { stated } from '../providers/models/listing.js';
import { DEFAULT_MAX_TOKENS, type Settled, settleModel } from '../providers/models/settle.js';
import { protocolNamed } from '../providers/protocols.js';
import { READERS } from '../providers/readers.js';
import type { JsonObject } from '../records/canonical.js';
import { KeepbenchError } from '../records/errors.js';
import { FORMAT } from '../records/fields.js';
import type { Hash } from '../records/hash.js';
import { AGENT_PROVIDER, MAX_SLOTS, type PlanModel, type PlanRecord, planSchema, slotCount } from '../records/plan.js';
import { recordId } from '../records/record.js';
import { withPulse } from '../store/pulse.js';
import { noteCount } from '../store/recovery/counts.js';
import { runKeys } from '../store/runs.js';
import type { Store } from '../store/store.js';
import type { Suite } from '../suite/load.js';
import type { ModelChoice, SettingsChoice } from '../suite/schema.js';
import { newestOf } from '../versions/family.js';
import { type Connection, type Connections, refuseWrittenSecrets } from './connections.js';

export const DEFAULT_DRAWS = 5;
export { DEFAULT_MAX_TOKENS };

export interface RunModel extends ModelChoice {
  /** For `agent/NAME`: the command line that solves each task. */
  command?: string;
  /** The endpoint replays samples, and every report must say so. */
  sample?: boolean;
}

export interface RunRequest {
  /** From `loadSuite`, or made in code from tasks whose blobs are in the store. */
  suite: Suite;
  /** The suite's own by default. */
  models?: RunModel[];
  draws?: number;
  /** In place of `draws`, how many to ask for in each cell: by model, then by task. */
  counts?: number[][];
  /** Recorded in the plan for the kind, such as a seed. */
  options?: JsonObject;
}

export interface Draft {
  plan: PlanRecord;
  connections: Connections;
  /** A new salt behind the plan's addresses, which must be stored with it. */
  salt?: Buffer;
  /** What the user should know of how their models will be asked. */
  notices: string[];
}

function endpointKind(choice: RunModel & EndpointChoice): PlanModel['endpoint'] {
  if (choice.provider === AGENT_PROVIDER && choice.command) return 'none';
  protocolNamed(choice.provider);
  const kind = isOfficial(choice) ? 'official' : 'custom';
  return choice.sample ? 'sample' : kind;
}

/** A model as a plan has it, where it is reached, and what was decided for the user on the way. */
async function planModel(
  typed: RunModel,
  shared: SettingsChoice | undefined,
  env: Environment,
): Promise<{ model: PlanModel; connection: Connection; notices: string[] }> {
  const split = splitModel(typed.model);
  const { choice, notices: ofAddress } = await locate({ ...typed, provider: split.provider, model: split.name }, env);
  const { provider, model: name, keyEnv, price, baseUrl, headers, concurrency, command } = choice;
  const settings = { ...shared, ...stated(choice.settings ?? {}) };
  if (keyEnv !== undefined && !/^[A-Za-z_]\w{0,63}$/.test(keyEnv)) {
    throw new KeepbenchError('usage', 'The key variable is not a name.', 'Give the name of a variable, not its value.');
  }
  const endpoint = endpointKind(choice);
  const { notices, ...facts }: Settled =
    endpoint === 'none'
      ? {
          settings: { ...settings, maxTokens: settings.maxTokens ?? DEFAULT_MAX_TOKENS },
          price: price === 'list' ? undefined : price,
          profile: undefined,
          notices: [],
        }
      : await settleModel({ ...choice, settings }, env);
  const id = typed.label ?? typed.model;
  return {
    model: { id, provider, name, endpoint, keyEnv, ...facts },
    connection: { baseUrl, headers, concurrency, command },
    notices: [...ofAddress, ...notices].map((notice) => `${id} ${notice}`),
  };
}

/** How many draws a plan has: the same in every cell, or a count by model and then by task. */
export type Extent = number | number[][];

function extentFields(extent: Extent): Pick<PlanRecord, 'draws' | 'slotRule' | 'counts'> {
  const counts = [extent].flat(2);
  const draws = counts.reduce((most, count) => Math.max(most, count), 0);
  return typeof extent === 'number' || counts.every((count) => count === draws)
    ? { draws, slotRule: 'draw-task-model', counts: undefined }
    : { draws, slotRule: 'counted', counts: extent };
}

export async function newPlan(
  suite: Suite,
  models: PlanModel[],
  extent: Extent,
  origin: PlanRecord['origin'],
  options: JsonObject = {},
): Promise<PlanRecord> {
  const size = extentFields(extent);
  const slots = slotCount({ ...size, models, tasks: suite.tasks });
  if (slots > MAX_SLOTS) {
    throw new KeepbenchError(
      'over_limit',
      `The plan has ${slots} draws, over the limit of ${MAX_SLOTS}.`,
      'Split it into several runs.',
    );
  }
  const plan: PlanRecord = {
    type: 'plan',
    format: FORMAT,
    nonce: randomBytes(16).toString('hex'),
    createdAt: new Date().toISOString(),
    tool: `keepbench/${VERSION}`,
    origin,
    kind: suite.kind,
    suite: { name: suite.name, title: suite.title, cutoffs: suite.cutoffs },
    tasks: suite.tasks,
    models,
    ...size,
    options,
    versions: newestOf([READERS, ...(await loadKind(suite.kind)).families]),
  };
  // A program's request has not been through the suite's schema, and a stored plan must read back.
  const issue = planSchema.safeParse(plan).error?.issues[0];
  if (issue)
    throw new KeepbenchError(
      'usage',
      `The plan's ${issue.path.join('.')} is wrong: ${issue.message}.`,
      'Correct the request.',
    );
  return plan;
}

export function modelsOf({ models, suite }: RunRequest): RunModel[] {
  return models?.length ? models : (suite.models ?? []);
}

/** The plan of a request, checked and not yet stored. */
export async function draftPlan(request: RunRequest, env: Environment): Promise<Draft> {
  const { suite } = request;
  const choices = modelsOf(request);
  if (choices.length === 0) {
    throw new KeepbenchError(
      'usage',
      'No model is named.',
      'Add --model PROVIDER/NAME, or list `models` in the suite.',
    );
  }
  const connections = new Map<string, Connection>();
  const models: PlanModel[] = [];
  const notices: string[] = [];
  for (const choice of choices) {
    const { model, connection, notices: own } = await planModel(choice, suite.settings, env);
    refuseWrittenSecrets(model, connection, env);
    if (connections.has(model.id)) {
      throw new KeepbenchError(
        'usage',
        `${model.id} is named twice.`,
        'Name it once, or give each its own `label` in a suite file.',
      );
    }
    connections.set(model.id, connection);
    models.push(model);
    notices.push(...own);
  }
  return {
    notices,
    plan: await newPlan(
      suite,
      models,
      request.counts ?? request.draws ?? suite.draws ?? DEFAULT_DRAWS,
      'measured',
      request.options,
    ),
    connections: { type: 'connections', format: FORMAT, models: Object.fromEntries(connections) },
  };
}

/** Stores a plan and makes it a run. `beforeListing` writes what must exist by the time that the run can be seen. */
export async function storePlan(
  store: Store,
  plan: PlanRecord,
  beforeListing?: (run: Hash) => Promise<void>,
): Promise<Hash> {
  for (const task of plan.tasks) await store.putRecord(task);
  return withPulse(store, recordId(plan), async () => {
    const run = await store.putRecord(plan);
    await beforeListing?.(run);
    await store.point(runKeys.plan(run));
    await noteCount(store, run, { draws: 0, scores: 0 });
    return run;
  });
}
