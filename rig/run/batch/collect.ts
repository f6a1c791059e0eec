import { pMapIterable } from 'p-map';
import { unreadable } from '../../providers/batch/client.js';
import type { BatchResult, BatchStatus } from '../../providers/batch/route.js';
import { type Observed, observe } from '../../providers/exchange.js';
import type { Received } from '../../providers/transport.js';
import { slotAt } from '../../records/plan.js';
import { READS_AT_ONCE } from '../../store/slots.js';
import { tryOf } from '../ask.js';
import type { OpenBatch } from '../backlog.js';
import type { Filling } from '../job.js';
import type { BatchLine } from './line.js';
import { itemId } from './submit.js';

const NOT_STREAMED = { headers: {}, firstByteMs: null, unsent: false, timedOut: null };

const NO_ANSWER = {
  expired: 'The batch expired before this request was run.',
  cancelled: 'The batch was cancelled before this request was run.',
  failed: 'The batch failed, and this request was not run.',
  lost: 'The batch gave no result for this request, which may have been run and charged for.',
};

/** Turns one batch's results into draws. A slot is stored once, however often its result is read. */
export class Collector {
  /** Slots that were given up, or turned down for something that their request can go without. */
  readonly toAskAgain: number[] = [];
  readonly tally = { answered: 0, errors: 0 };

  constructor(
    private readonly line: BatchLine,
    private readonly batch: OpenBatch,
    private readonly filling: Filling,
  ) {}

  async collect(status: BatchStatus): Promise<void> {
    const { tag, slots, held } = this.batch;
    const unread = new Map(slots.map((slot) => [itemId(tag, slot), slot]));
    let answers = 0;
    // A failure is a result here, so that every write that began has ended before this does.
    const failures: unknown[] = [];
    const take = async (result: BatchResult): Promise<void> => {
      const slot = unread.get(result.id);
      if (slot === undefined || failures.length > 0) return;
      unread.delete(result.id);
      if ('status' in result && result.status < 300) answers++;
      if (held.has(slot)) await this.keepResult(slot, result, status.tookMs).catch((error) => failures.push(error));
    };
    async function* results(): AsyncGenerator<BatchResult> {
      try {
        yield* status.results();
      } catch (error) {
        failures.push(error);
      }
    }
    for await (const _ of pMapIterable(results(), take, { concurrency: READS_AT_ONCE }));
    if (failures.length > 0) throw failures[0];

    const { ending, answered, problem, tookMs } = status;
    if (ending === 'completed' && held.size > 0 && answers < (answered ?? slots.length)) {
      throw unreadable(`the results of only ${slots.length - unread.size} of ${slots.length} requests`);
    }
    // A request with no result is free only if every answer that the provider counts is accounted for.
    const neverRun = answered === null ? ending === 'failed' && answers === 0 : answers >= answered;
    const why = !neverRun ? 'lost' : ending === 'expired' || ending === 'cancelled' ? ending : 'failed';
    for (const slot of [...held.keys()]) await this.keep(slot, this.unanswered(slot, why, problem, tookMs));
  }

  /** Records the slots that have no draw as lost, so that they are charged for, and frees them. */
  async writeOff(): Promise<void> {
    for (const slot of [...this.batch.held.keys()]) await this.keep(slot, this.unanswered(slot, 'lost', null, 0), true);
  }

  private read(slot: number, received: Received, tookMs: number): Promise<Observed> {
    return observe(this.line.asked(this.line.bodyFor(slot, this.batch.without)), received, tookMs);
  }

  private unanswered(
    slot: number,
    why: keyof typeof NO_ANSWER,
    words: string | null,
    tookMs: number,
  ): Promise<Observed> {
    const message = words ? `${NO_ANSWER[why]} The provider said: ${this.line.quoted(words)}` : NO_ANSWER[why];
    const failure = { reason: `batch_${why}`, message } as const;
    return this.read(slot, { ...NOT_STREAMED, unsent: why !== 'lost', status: null, body: null, failure }, tookMs);
  }

  private keepResult(slot: number, result: BatchResult, tookMs: number): Promise<void> {
    if ('notRun' in result) {
      const words = result.notRun === 'failed' ? (result.message ?? null) : null;
      return this.keep(slot, this.unanswered(slot, result.notRun, words, tookMs));
    }
    return this.keep(slot, this.read(slot, { ...NOT_STREAMED, status: result.status, body: result.body }, tookMs));
  }

  private async keep(index: number, observed: Promise<Observed>, givenUp = false): Promise<void> {
    const exchange = await observed;
    const { line, batch, filling } = this;
    const slot = slotAt(filling.job.plan, index);
    const { attempt } = tryOf(batch.startedAt, exchange, { batch: true });
    const again = givenUp || line.asking.goWithout(attempt.failure?.reason, batch.without);
    filling.budget.spent += filling.charges.of(slot, attempt) - (batch.held.get(index) ?? 0);
    filling.activity.count(attempt.usage);
    const draw = await filling.keep(slot, [], { attempt, exchange }, !again);
    batch.held.delete(index);
    this.tally[attempt.failure ? 'errors' : 'answered']++;
    if (again) this.toAskAgain.push(index);
    else if (exchange.httpStatus !== null) line.asking.health.observe(draw, exchange.advice);
  }
}
