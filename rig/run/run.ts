import { loadKind } from '../kinds/kinds.js';
import { batchRouteOf } from '../providers/batch/routes.js';
import type { Environment } from '../providers/endpoint.js';
import { READERS } from '../providers/readers.js';
import { KeepbenchError } from '../records/errors.js';
import type { Hash } from '../records/hash.js';
import { AGENT_PROVIDER, type PlanRecord } from '../records/plan.js';
import { counted } from '../report/wording.js';
import { restoreSlots } from '../store/recovery/guards.js';
import { keepSalt } from '../store/salts.js';
import { spoolFolder, uploadSpool } from '../store/spool.js';
import type { Store } from '../store/store.js';
import { withAddresses } from './addresses.js';
import { requireBounds } from './budget.js';
import { type Connections, loadConnections, refuseWrittenSecrets, saveConnections, signedIn } from './connections.js';
import { fillRun, refillRun } from './fill.js';
import type { FillOptions, Job, RunOutcome } from './job.js';
import { Judge } from './judge.js';
import { type Draft, draftPlan, type RunRequest, storePlan } from './plan.js';

export interface ResumeOptions extends FillOptions {
  /** A new address for the models that are not at their provider's own. */
  baseUrl?: string;
}

async function endpointsOf(plan: PlanRecord, connections: Connections, env: Environment): Promise<Job['endpoints']> {
  const models = plan.origin === 'imported' ? [] : plan.models;
  const pairs = models.map(
    async (model) => [model.id, await signedIn(model, connections.models[model.id], env)] as const,
  );
  return new Map(await Promise.all(pairs));
}

function requireBatchRoutes(plan: PlanRecord): void {
  for (const model of plan.models) batchRouteOf(model);
  if (READERS.in(plan.versions) !== 'reading/1') return;
  const message = 'This run was planned by a release without batches, and its requests are held to that.';
  throw new KeepbenchError('usage', message, 'Resume it without --batch.');
}

async function checkedDraft(
  store: Store,
  request: RunRequest,
  { env = process.env, budget, batch, browser, onEvent }: FillOptions,
): Promise<Draft> {
  const draft = await withAddresses(store, await draftPlan(request, env));
  const { plan, connections } = draft;
  if (budget !== undefined) requireBounds(plan.models);
  if (batch) requireBatchRoutes(plan);
  if (plan.models.some(({ provider }) => provider === AGENT_PROVIDER) && !(await loadKind(plan.kind)).runAgent) {
    throw new KeepbenchError('usage', `An agent cannot solve ${plan.kind} tasks.`, 'Name a model with --model.');
  }
  for (const message of draft.notices) onEvent?.({ type: 'notice', message });
  return { ...draft, connections: { ...connections, budget, batch, browser } };
}

async function storeDraft(store: Store, { plan, connections, salt }: Draft, options: FillOptions): Promise<Hash> {
  if (salt) await keepSalt(store, salt);
  const run = await storePlan(store, plan, (id) => saveConnections(store, id, connections));
  options.onEvent?.({ type: 'planned', run });
  return run;
}

/** Runs the controls and stores the plan. It sends nothing and needs no key. */
export async function planRun(store: Store, request: RunRequest, options: FillOptions = {}): Promise<Hash> {
  const draft = await checkedDraft(store, request, options);
  return Judge.with(store, draft.plan.tasks, options, () => storeDraft(store, draft, options));
}

/** Controls, plan, draws and scores. */
export async function startRun(store: Store, request: RunRequest, options: FillOptions = {}): Promise<RunOutcome> {
  const draft = await checkedDraft(store, request, options);
  const endpoints = await endpointsOf(draft.plan, draft.connections, options.env ?? process.env);
  return Judge.with(store, draft.plan.tasks, options, async (judge) => {
    const run = await storeDraft(store, draft, options);
    return fillRun({ store, run, ...draft, endpoints, judge }, options);
  });
}

function withAddress(plan: PlanRecord, connections: Connections, baseUrl: string, env: Environment): Connections {
  const movable = plan.models.filter(({ endpoint }) => endpoint === 'custom');
  if (movable.length === 0 || new Set(movable.map(({ id }) => connections.models[id]?.baseUrl)).size > 1) {
    const message = 'A new --base-url fits only a run whose own servers are all at one address.';
    throw new KeepbenchError('usage', message, 'Resume without it, or start a new run.');
  }
  for (const model of movable) refuseWrittenSecrets(model, { baseUrl }, env);
  const moved = movable.map(({ id }) => [id, { ...connections.models[id], baseUrl }]);
  return { ...connections, models: { ...connections.models, ...Object.fromEntries(moved) } };
}

/** Finishes a run, or one shard of it. A finished draw is never requested again. */
export async function resumeRun(store: Store, run: Hash, options: ResumeOptions = {}): Promise<RunOutcome> {
  const { env = process.env, baseUrl, budget, batch } = options;
  const plan = await store.getRecord(run, 'plan');
  await READERS.load(READERS.in(plan.versions));
  const uploaded = await uploadSpool(store, spoolFolder(run));
  if (uploaded > 0) options.onEvent?.({ type: 'notice', message: `Uploaded ${counted(uploaded, 'spooled draw')}.` });
  const { restored, gone } = await restoreSlots(store, run);
  const notify = (message: string): void => options.onEvent?.({ type: 'notice', message });
  if (restored > 0)
    notify(`Found ${counted(restored, 'record')} with no pointer. That work is kept, and not done again.`);
  if (gone > 0) notify(`Warning: the run has lost ${counted(gone, 'pointer')} together with their records.`);

  let connections = await loadConnections(store, run);
  if (baseUrl !== undefined) connections = withAddress(plan, connections, baseUrl, env);
  if (budget !== undefined || batch !== undefined) {
    if (budget !== undefined) requireBounds(plan.models);
    if (batch) requireBatchRoutes(plan);
    connections = { ...connections, budget: budget ?? connections.budget, batch: batch ?? connections.batch };
    await saveConnections(store, run, connections);
  }
  const endpoints = await endpointsOf(plan, connections, env);
  // A run that began without a browser goes on without one, so that its draws share a basis.
  const browser = options.browser !== false && connections.browser !== false;
  return refillRun({ store, run, plan, connections, endpoints }, options, async ({ standing }, use) => {
    const { tasks, versions } = await standing.find(store, plan);
    return Judge.with(store, tasks, { ...options, browser, versions }, use);
  });
}
