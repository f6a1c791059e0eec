import { setMaxListeners } from 'node:events';
import type { Endpoint } from '../providers/protocol.js';
import { READERS } from '../providers/readers.js';
import { knownSecrets } from '../providers/secrets.js';
import { KeepbenchError } from '../records/errors.js';
import { type Hash, shortId } from '../records/hash.js';
import { type Slot, slotAt } from '../records/plan.js';
import { dollars } from '../report/wording.js';
import type { IdentifiedDraw } from '../store/slots.js';
import { spoolFolder, spoolingBackend } from '../store/spool.js';
import { Store } from '../store/store.js';
import { ask, DEFAULT_RETRIES } from './ask.js';
import { findBacklog } from './backlog.js';
import { Budget } from './budget.js';
import { withClaim } from './claim.js';
import type { Gate } from './gate.js';
import { ModelHealth } from './health.js';
import type { FillOptions, Job, RunOutcome } from './job.js';
import { toScore } from './judge.js';
import { keepAgentResult, keepAnswer } from './keep-draw.js';
import { lanesOf } from './lanes.js';
import { ScoreQueue } from './score-queue.js';
import { WHOLE_RUN } from './shard.js';

/** Draws and scores whatever one shard of a run still lacks. */
class Filler {
  private readonly failure = new AbortController();
  private readonly stop: AbortSignal;
  private readonly abandon: AbortSignal;
  private readonly keeper: Store;
  private readonly spool: string;
  private readonly secrets: string[];
  private readonly budget: Budget;
  private readonly scores: ScoreQueue;
  private readonly health = new Map<string, ModelHealth>();
  private readonly prompts = new Map<Hash, Promise<string>>();
  private readonly tally = { done: 0, total: 0, cutOff: 0, errors: 0 };
  private overBudget = false;
  private spooling = false;

  constructor(
    private readonly job: Job,
    private readonly options: FillOptions,
  ) {
    const { env = process.env, shard = WHOLE_RUN } = options;
    this.abandon = AbortSignal.any(options.abandon ? [options.abandon] : []);
    this.stop = AbortSignal.any([this.failure.signal, this.abandon, ...(options.stop ? [options.stop] : [])]);
    setMaxListeners(0, this.stop, this.abandon);
    this.spool = spoolFolder(job.run);
    const spoolFrom = (error: KeepbenchError): void => {
      this.spooling = true;
      this.failure.abort(error);
    };
    this.keeper = new Store(spoolingBackend(job.store.backend, this.spool, spoolFrom));
    this.secrets = knownSecrets(
      env,
      [...job.endpoints.values()].filter((endpoint) => endpoint !== null),
    );
    this.budget = new Budget((job.connections.budget ?? Number.POSITIVE_INFINITY) / shard.count);
    this.scores = new ScoreQueue(job.judge, {
      stop: this.stop,
      onScored: () => this.reportScores(),
      onFailure: (error) => this.failure.abort(error),
    });
    for (const { id } of job.plan.models) this.health.set(id, new ModelHealth());
  }

  async fill(): Promise<RunOutcome> {
    const { store, run, plan, judge } = this.job;
    const backlog = await findBacklog(store, run, plan, this.options.shard ?? WHOLE_RUN, judge);
    this.budget.spent = backlog.spent;
    this.tally.total = backlog.toDraw.length;
    for (const draw of backlog.toScore) this.scores.add(draw);
    this.reportDraws();

    const lanes = lanesOf(this.job, backlog.toDraw, this.options.concurrency);
    await Promise.all(
      lanes.flatMap(({ gate, slots }) => {
        const queue = slots.values();
        return Array.from({ length: gate.most }, () => this.work(queue, gate));
      }),
    );
    await this.scores.drain().catch((error: unknown) => this.failure.abort(error));
    if (this.failure.signal.aborted) throw this.explainFailure(this.failure.signal.reason);

    const { done, total, errors } = this.tally;
    const halts = [...this.health.values()].flatMap(({ halt }) => halt ?? []);
    if (this.overBudget) halts.push(this.budgetHalt());
    return { run, finished: done === total && errors === 0 && this.scores.done === this.scores.total, halts };
  }

  private async work(queue: IterableIterator<number>, gate: Gate): Promise<void> {
    try {
      for (const index of queue) {
        if (this.stop.aborted || this.overBudget) return;
        const slot = slotAt(this.job.plan, index);
        if (this.health.get(slot.model.id)?.halt) continue;
        const endpoint = this.job.endpoints.get(slot.model.id);
        const kept = await (endpoint ? this.askModel(slot, endpoint, gate) : this.askAgent(slot));
        if (kept) this.count(kept);
      }
    } catch (error) {
      // The other workers still finish and keep what they are waiting for.
      this.failure.abort(error);
    }
  }

  private async askModel(slot: Slot, endpoint: Endpoint, gate: Gate): Promise<IdentifiedDraw | null> {
    const { budget, secrets, stop, abandon } = this;
    const prompt = this.prompts.get(slot.task.prompt) ?? this.job.store.getBlob(slot.task.prompt).then(String);
    this.prompts.set(slot.task.prompt, prompt);
    const retries = this.options.retries ?? DEFAULT_RETRIES;
    const onOverBudget = (): void => {
      this.overBudget = true;
    };
    const tries = await ask(slot.model, await prompt, {
      endpoint,
      gate,
      budget,
      retries,
      secrets,
      reading: READERS.in(this.job.plan.versions),
      stop,
      abandon,
      onOverBudget,
    });
    const last = tries.pop();
    if (!last) return null;
    const kept = await keepAnswer({ store: this.keeper, run: this.job.run, slot }, tries, last);
    if (!stop.aborted) this.health.get(slot.model.id)?.observe(kept.draw, last.exchange.advice);
    return kept;
  }

  private async askAgent(slot: Slot): Promise<IdentifiedDraw | null> {
    const { store, run, judge, connections } = this.job;
    const command = connections.models[slot.model.id]?.command;
    if (!command || !judge.kind.runAgent) {
      throw new KeepbenchError(
        'usage',
        `This store does not hold the command of ${slot.model.id}.`,
        'Resume it where it was planned.',
      );
    }
    const started = new Date();
    const context = { store, command, unsandboxed: this.options.unsandboxed ?? false, signal: this.abandon };
    const result = await judge.kind.runAgent(slot.task, context).catch((error: unknown) => {
      if (!this.abandon.aborted) throw error;
    });
    if (!result || this.abandon.aborted) return null;
    const kept = await keepAgentResult({ store: this.keeper, run, slot }, started, result, this.secrets);
    this.health.get(slot.model.id)?.observe(kept.draw, null);
    return kept;
  }

  private count({ id, draw }: IdentifiedDraw): void {
    this.tally.done++;
    if (draw.status === 'valid') this.scores.add(toScore(id, draw));
    else if (draw.status === 'invalid') this.tally.cutOff++;
    else this.tally.errors++;
    this.reportDraws();
  }

  private reportDraws(): void {
    if (this.tally.total > 0) this.options.onEvent?.({ type: 'progress', stage: 'draws', ...this.tally });
  }

  private reportScores(): void {
    const { done, total } = this.scores;
    if (this.tally.done === this.tally.total)
      this.options.onEvent?.({ type: 'progress', stage: 'scores', done, total });
  }

  private budgetHalt(): KeepbenchError {
    const { spent, limit } = this.budget;
    const message = `Stopped at the budget: at most ${dollars(spent)} of ${dollars(limit)} is spent, and the next request could go over.`;
    return new KeepbenchError('over_budget', message, 'Resume with a larger --budget.');
  }

  private explainFailure(error: unknown): unknown {
    if (!(error instanceof KeepbenchError) || error.code !== 'store_failed') return error;
    const waiting = this.spooling ? ` Answers that could not be stored wait in ${this.spool}.` : '';
    return new KeepbenchError(
      error.code,
      error.message,
      `${error.fix}${waiting} Then run \`keepbench resume ${shortId(this.job.run)}\` on this machine.`,
    );
  }
}

export function fillRun(job: Job, options: FillOptions): Promise<RunOutcome> {
  const { store, run } = job;
  return withClaim(store.backend.location, run, options.shard ?? WHOLE_RUN, () => new Filler(job, options).fill());
}
