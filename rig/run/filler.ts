import { setMaxListeners } from 'node:events';
import { READERS } from '../providers/readers.js';
import { knownSecrets } from '../providers/secrets.js';
import type { DrawRecord } from '../records/draw.js';
import type { Hash } from '../records/hash.js';
import type { PlanModel, Slot } from '../records/plan.js';
import { counted, dollars } from '../report/wording.js';
import type { IdentifiedDraw } from '../store/slots.js';
import { Activity } from './activity.js';
import type { Try } from './ask.js';
import { Asking } from './asking.js';
import { type Backlog, drawsToScore } from './backlog.js';
import type { BatchesLeft } from './batch/batches.js';
import { Budget, shareOf } from './budget.js';
import { budgetHalt, type Charges } from './budget-charges.js';
import { type Clock, WALL_CLOCK } from './clock.js';
import { DrawKeeper } from './draw-keeper.js';
import { DrawTally } from './draw-tally.js';
import { ModelHealth } from './health.js';
import type { Filling, FillOptions, Job, RunOutcome } from './job.js';
import { toScore } from './judge.js';
import { keepAnswer } from './keep-draw.js';
import { drawOneByOne } from './one-by-one.js';
import { ScoreQueue } from './score-queue.js';
import { WHOLE_RUN } from './shard.js';

/** Draws and scores whatever one shard of a run still lacks. */
export class Filler implements Filling {
  readonly stop: AbortSignal;
  readonly abandon: AbortSignal;
  readonly secrets: string[];
  readonly reading: string;
  readonly retries: number | undefined;
  readonly timeoutMs: number | undefined;
  readonly clock: Clock;
  readonly activity: Activity;
  readonly budget: Budget;
  readonly keeper: DrawKeeper;
  readonly health: Map<string, ModelHealth>;
  private readonly failure = new AbortController();
  private readonly scores: ScoreQueue;
  private readonly askings = new Map<string, Asking>();
  private readonly tally: DrawTally;

  constructor(
    readonly job: Job,
    private readonly options: FillOptions,
    private readonly prompts: ReadonlyMap<Hash, string>,
    readonly charges: Charges,
    private readonly backlog: Backlog,
  ) {
    const { env = process.env, shard = WHOLE_RUN, clock = WALL_CLOCK, timeout } = options;
    this.abandon = AbortSignal.any(options.abandon ? [options.abandon] : []);
    this.stop = AbortSignal.any([this.failure.signal, this.abandon, ...(options.stop ? [options.stop] : [])]);
    setMaxListeners(0, this.stop, this.abandon);
    this.keeper = new DrawKeeper(job.store, job.run, (error) => this.fail(error));
    this.secrets = knownSecrets(
      env,
      [...job.endpoints.values()].filter((endpoint) => endpoint !== null),
    );
    this.reading = READERS.in(job.plan.versions);
    this.retries = options.retries;
    this.timeoutMs = timeout === undefined ? undefined : timeout * 1000;
    this.clock = clock;
    this.activity = new Activity(clock);
    this.budget = new Budget(shareOf(job.connections.budget ?? Number.POSITIVE_INFINITY, backlog.spentByShard));
    this.budget.spent = backlog.spentByShard[shard.index % shard.count] ?? 0;
    const total = backlog.toCollect.reduce((sum, { held }) => sum + held.size, backlog.toDraw.length);
    this.tally = new DrawTally(total, this, options.onEvent);
    this.scores = new ScoreQueue(job.judge, {
      stop: this.stop,
      onScored: () => this.reportScores(),
      onFailure: (error) => this.fail(error),
    });
    this.health = new Map(job.plan.models.map(({ id }) => [id, new ModelHealth(!backlog.answered.has(id))]));
  }

  async fill(): Promise<RunOutcome> {
    const { lost, elsewhere } = this.backlog;
    if (lost.requests > 0) {
      const requests = counted(lost.requests, 'request');
      this.notify(
        `An earlier process ended with ${requests} in flight, at up to ${dollars(lost.cost)}. A budget counts that, and the report's cost does not.`,
      );
    }
    for (const draw of await drawsToScore(this.job, this.backlog)) this.scores.add(draw);
    const { waiting, halts } = await this.tally.showing(() => this.draw());
    await this.scores.drain().catch((error: unknown) => this.fail(error));
    if (this.failure.signal.aborted) throw this.keeper.explain(this.failure.signal.reason);

    halts.push(...[...this.health.values()].flatMap(({ verdict }) => verdict ?? []));
    if (this.budget.exhausted) halts.push(budgetHalt(this));
    const finished = this.tally.isFull && elsewhere === 0 && this.scores.done === this.scores.total;
    return { run: this.job.run, finished, halts, waiting: waiting + elsewhere };
  }

  private async draw(): Promise<BatchesLeft> {
    const { job, backlog, options } = this;
    const { batch } = job.connections;
    const left =
      batch || backlog.toCollect.length > 0
        ? await (await import('./batch/batches.js')).runBatches(this, backlog, { ...options, batch })
        : { toDraw: backlog.toDraw, waiting: 0, halts: [] };
    if (batch || options.cancel) return left;
    this.tally.startPace();
    await drawOneByOne(this, left.toDraw, options);
    return left;
  }

  askingOf({ id }: PlanModel): Asking {
    const [endpoint, health, without] = [this.job.endpoints.get(id), this.health.get(id), this.backlog.refused.get(id)];
    if (!endpoint || !health || !without) throw new Error(`${id} has no endpoint.`);
    const asking = this.askings.get(id) ?? new Asking(id, endpoint, health, without, (text) => this.notify(text));
    this.askings.set(id, asking);
    return asking;
  }

  promptOf({ task }: Slot): string {
    return this.prompts.get(task.prompt) ?? '';
  }

  async keep(slot: Slot, earlier: Try[], last: Try, counts: boolean): Promise<DrawRecord> {
    const kept = await this.keeper.keep(slot, (to) => keepAnswer(to, earlier, last));
    if (counts) this.count(kept);
    return kept.draw;
  }

  notify(message: string): void {
    this.options.onEvent?.({ type: 'notice', message });
  }

  fail(error: unknown): void {
    this.failure.abort(error);
  }

  count({ id, draw }: IdentifiedDraw): void {
    if (draw.status === 'valid') this.scores.add(toScore(id, draw));
    this.tally.add(draw);
  }

  private reportScores(): void {
    const { done, total } = this.scores;
    if (this.tally.isDone) this.options.onEvent?.({ type: 'progress', stage: 'scores', done, total });
  }
}
