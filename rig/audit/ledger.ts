import { KeepbenchError, messageOf } from '../records/errors.js';

const PROBLEMS_KEPT = 100;

export interface Problem {
  /** `failed`: the evidence contradicts what was published. `inconclusive`: it could not be settled here. */
  verdict: 'failed' | 'inconclusive';
  /** A hash, or a path in the archive. */
  object: string;
  message: string;
}

export interface StepResult {
  id: string;
  title: string;
  state: 'passed' | 'failed' | 'inconclusive' | 'skipped';
  /** How many objects it examined. */
  examined: number;
  /** How many figures it could not check, by design. The notes say which. */
  takenOnTrust: number;
  /** The first hundred of each verdict. */
  problems: Problem[];
  problemCount: number;
  notes: string[];
}

/** The archive stopped answering. That says nothing about its content. */
export function isOutage(error: unknown): error is KeepbenchError {
  return error instanceof KeepbenchError && (error.code === 'service_failed' || error.code === 'store_failed');
}

/** Collects what one check finds, in bounded memory. */
export class Ledger {
  examined = 0;
  private takenOnTrust = 0;
  private skipped = false;
  private readonly counts = { failed: 0, inconclusive: 0 };
  private readonly problems: Problem[] = [];
  private readonly notes = new Set<string>();
  private readonly tallies = new Map<string, number>();

  constructor(
    readonly id: string,
    readonly title: string,
  ) {}

  get isClean(): boolean {
    return this.counts.failed + this.counts.inconclusive === 0;
  }

  fail(object: string, message: string): void {
    this.add({ verdict: 'failed', object, message });
  }

  doubt(object: string, message: string): void {
    this.add({ verdict: 'inconclusive', object, message });
  }

  note(text: string): void {
    if (this.notes.size < PROBLEMS_KEPT) this.notes.add(text);
  }

  /** A note that ends with the number of times that it was made. */
  tally(text: string): void {
    this.tallies.set(text, (this.tallies.get(text) ?? 0) + 1);
  }

  /** Counts a figure that rests on the owner's word. */
  takeOnTrust(what: string): void {
    this.takenOnTrust++;
    this.tally(what);
  }

  /** Turns every failure into a doubt, when there is an innocent explanation for them all. */
  excuse(why: string): void {
    if (this.counts.failed === 0) return;
    for (const problem of this.problems) problem.verdict = 'inconclusive';
    this.counts.inconclusive += this.counts.failed;
    this.counts.failed = 0;
    this.note(why);
  }

  skip(why: string): void {
    this.skipped = true;
    this.note(why);
  }

  /** Runs one step. Damage that stops it is a problem of `object`; an archive that stops answering ends the check. */
  async attempt<Result>(object: string, step: () => Promise<Result>): Promise<Result | null> {
    try {
      return await step();
    } catch (error) {
      if (isOutage(error)) throw error;
      // Records can be well formed and still absurd. Whatever they break, the audit goes on, and cannot pass.
      if (!(error instanceof KeepbenchError)) this.doubt(object, `It could not be examined: ${messageOf(error)}.`);
      else if (error.code === 'corrupt' || error.code === 'missing_blob') this.fail(object, error.message);
      else this.doubt(object, `${error.message} ${error.fix}`);
      return null;
    }
  }

  result(): StepResult {
    const { failed, inconclusive } = this.counts;
    const clean = this.skipped ? 'skipped' : 'passed';
    const unsettled = inconclusive > 0 ? 'inconclusive' : clean;
    return {
      id: this.id,
      title: this.title,
      state: failed > 0 ? 'failed' : unsettled,
      examined: this.examined,
      takenOnTrust: this.takenOnTrust,
      problems: this.problems.toSorted(
        (a, b) => a.verdict.localeCompare(b.verdict) || a.object.localeCompare(b.object),
      ),
      problemCount: failed + inconclusive,
      notes: [...this.notes, ...[...this.tallies].map(([text, count]) => `${text}: ${count}.`)],
    };
  }

  private add(problem: Problem): void {
    if (this.problems.some(({ object, message }) => object === problem.object && message === problem.message)) return;
    if (++this.counts[problem.verdict] <= PROBLEMS_KEPT) this.problems.push(problem);
  }
}
