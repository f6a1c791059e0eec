import type { Hash } from '../records/hash.js';
import { dollars } from '../report/wording.js';
import { whileAddingTo } from '../store/recovery/counts.js';
import { type Backlog, findBacklog } from './backlog.js';
import { Charges } from './budget-charges.js';
import { withClaim } from './claim.js';
import { Filler } from './filler.js';
import type { FillOptions, Job, RunOutcome } from './job.js';
import type { Judge } from './judge.js';
import { WHOLE_RUN } from './shard.js';

/** Lends `use` a judge that suits the scores so far. */
type Appoint = (backlog: Backlog, use: (judge: Judge) => Promise<RunOutcome>) => Promise<RunOutcome>;

async function fillShard(job: Omit<Job, 'judge'>, options: FillOptions, appoint: Appoint): Promise<RunOutcome> {
  const prompts = new Map<Hash, string>();
  for (const { prompt } of job.plan.tasks) prompts.set(prompt, String(await job.store.getBlob(prompt)));
  const charges = new Charges(prompts, (model, charged, worst) => {
    if (job.connections.budget === undefined) return;
    const message = `Warning: a request to ${model} cost ${dollars(charged)}, and its token limit and price allow ${dollars(worst)}. Twice its largest charge is set aside from now on, but the budget is no longer certain.`;
    options.onEvent?.({ type: 'notice', message });
  });
  const backlog = await findBacklog(job, options.shard ?? WHOLE_RUN, charges);
  return appoint(backlog, (judge) =>
    whileAddingTo(job.store, job.run, () => new Filler({ ...job, judge }, options, prompts, charges, backlog).fill()),
  );
}

/** Claims a shard, reads its run once, and fills it. What is read before the claim could be paid for twice. */
export function refillRun(job: Omit<Job, 'judge'>, options: FillOptions, appoint: Appoint): Promise<RunOutcome> {
  const { store, run } = job;
  return withClaim(store, run, options.shard ?? WHOLE_RUN, () => fillShard(job, options, appoint));
}

/** The same, with a judge at hand. */
export function fillRun(job: Job, options: FillOptions): Promise<RunOutcome> {
  return refillRun(job, options, (_, use) => use(job.judge));
}
