import type { Environment } from '../../providers/endpoint.js';
import { entrantId } from '../../records/entrant.js';
import { KeepbenchError } from '../../records/errors.js';
import { type Hash, shortId } from '../../records/hash.js';
import type { PlanModel } from '../../records/plan.js';
import { counted } from '../../report/wording.js';
import { withAddresses } from '../../run/addresses.js';
import type { RunEvent } from '../../run/events.js';
import { draftPlan, modelsOf, type RunRequest } from '../../run/plan.js';
import { sum } from '../../stats/tally.js';
import { openBatches } from '../../store/batches.js';
import { runsUnderWay } from '../../store/pulse.js';
import { refuseLostPointers } from '../../store/recovery/guards.js';
import type { Store } from '../../store/store.js';
import { heldDraws, suitePortions } from '../held-draws.js';
import { type RunChoices, stoppedRun } from './stopped-run.js';
import { topUpNotices, unfinishedNotice } from './top-up-notices.js';

export interface TopUpOptions extends RunChoices {
  env?: Environment;
  onEvent?: (event: RunEvent) => void;
}

export interface TopUp extends RunRequest {
  /** A run that stopped with just these draws left to ask. Resuming it, in place of a new run, leaves none unfinished. */
  resumes?: Hash;
}

/** Each would be topped up in full, and their draws then pooled. */
function refuseTwins(models: PlanModel[]): void {
  const ids = models.map(entrantId);
  const twins = models.filter((_, index) => ids.indexOf(ids[index] ?? '') !== ids.lastIndexOf(ids[index] ?? ''));
  if (twins.length === 0) return;
  const message = `${twins.map(({ id }) => id).join(' and ')} differ only in their labels, and so are one entrant.`;
  throw new KeepbenchError('usage', message, 'Keep one of them.');
}

async function refuseRivals(store: Store, unfinished: Hash[]): Promise<void> {
  const [busy, batches] = await Promise.all([runsUnderWay(store), openBatches(store)]);
  const waiting = unfinished.find((run) => batches.has(run));
  if (waiting) {
    const message = `Run ${shortId(waiting)} has some of the same draws in a batch, and they would be paid for twice.`;
    throw new KeepbenchError('usage', message, `Collect it first, with \`keepbench resume ${shortId(waiting)}\`.`);
  }
  const rival = unfinished.find((run) => busy.has(run));
  if (!rival) return;
  throw new KeepbenchError(
    'usage',
    `Run ${shortId(rival)} is asking for some of the same draws now, and both would pay for them.`,
    `Let it finish. If it was just killed, \`keepbench resume ${shortId(rival)}\` goes on with it.`,
  );
}

/** Narrows a request to the draws that its cells lack on the suite's board. Null when they lack none. It writes nothing. */
export async function lackingDraws(
  store: Store,
  request: RunRequest,
  { env = process.env, onEvent, ...choices }: TopUpOptions = {},
): Promise<TopUp | null> {
  const { suite } = request;
  const draft = await withAddresses(store, await draftPlan({ ...request, counts: undefined }, env));
  const { plan } = draft;
  refuseTwins(plan.models);
  const portions = await suitePortions(store, suite);
  const held = heldDraws(portions, suite.tasks, plan.models);
  const lacking = held.counts.map((row) => row.map((count) => Math.max(0, plan.draws - count)));
  const lacks = sum(lacking.flat());
  const say = (message: string): void => onEvent?.({ type: 'notice', message });
  for (const notice of await topUpNotices(store, portions, plan, lacking)) say(notice);
  if (lacks === 0) {
    say(`Every cell has its ${counted(plan.draws, 'draw')}, so there is nothing to ask.`);
    return null;
  }
  const unfinished = held.unfinished.map(({ run }) => run);
  await refuseLostPointers(store, unfinished);
  await refuseRivals(store, unfinished);
  say(`The cells hold ${counted(sum(held.counts.flat()), 'draw')}, and lack ${lacks} to reach ${plan.draws} each.`);
  const resumes = await stoppedRun(store, portions, draft, lacking, choices);
  if (resumes) say(`Those are what run ${shortId(resumes)} had left when it stopped, so it goes on.`);
  else for (const run of held.unfinished) say(unfinishedNotice(run));

  const taskLacks = (_: unknown, task: number): boolean => lacking.some((row) => row[task]);
  const modelLacks = (_: unknown, model: number): boolean => lacking[model]?.some(Boolean) ?? false;
  return {
    ...request,
    suite: { ...suite, tasks: suite.tasks.filter(taskLacks) },
    models: modelsOf(request).filter(modelLacks),
    counts: lacking.filter(modelLacks).map((row) => row.filter(taskLacks)),
    ...(resumes && { resumes }),
  };
}
