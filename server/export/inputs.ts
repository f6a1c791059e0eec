import { LRUCache } from 'lru-cache';
import type { Holdings } from '../holdings/holdings.js';
import { ANSWERERS, QUESTIONS } from '../site/questions.js';
import { digestOf } from './digest.js';
import { watch } from './watch.js';

/** What some work read: each question that it asked, and a digest of all the answers. */
export type Trace = [questions: string[], answers: string];

export interface Traced<Value> {
  value: Value;
  /** Null for work that may depend on anything. */
  trace: Trace | null;
}

export type LastingAnswers = Map<string, Traced<unknown>>;

const ANSWERS_AT_HAND = 4096;

const keyOf = (name: string, args: string[]): string => JSON.stringify([name, ...args]);

/** Finds out what work reads of the holdings, and whether what earlier work read is still so. */
export class Inputs {
  /** Those that this export has used, for the next. */
  readonly lasting: LastingAnswers = new Map();
  private readonly answers = new LRUCache<string, { value: unknown }>({ max: ANSWERS_AT_HAND });
  private readonly digests = new Map<string, string>();
  private readonly settling = new Map<string, Promise<Traced<unknown>>>();

  constructor(
    private readonly holdings: Holdings,
    private readonly earlier: LastingAnswers,
  ) {
    // Pages of the whole site are never kept, so they read the holdings unwatched. They still gain by lasting answers.
    ANSWERERS.set(holdings, {
      aside: (name, args) => this.answer(keyOf(name, args)),
      lasting: async (name, args) => (await this.settle(keyOf(name, args))).value,
    });
  }

  async traced<Value>(work: (holdings: Holdings) => Promise<Value>): Promise<Traced<Value>> {
    const asked = new Set<string>();
    let isUnbounded = false;
    const aside = (name: string, args: string[]): unknown => {
      const key = keyOf(name, args);
      asked.add(key);
      return this.answer(key);
    };
    const lasting = async (name: string, args: string[]): Promise<unknown> => {
      const { value, trace } = await this.settle(keyOf(name, args));
      isUnbounded ||= !trace;
      for (const key of trace?.[0] ?? []) asked.add(key);
      return value;
    };
    const onAnything = (): void => {
      isUnbounded = true;
    };
    const value = await work(watch(this.holdings, { aside, lasting }, onAnything));
    const questions = [...asked];
    return { value, trace: isUnbounded ? null : [questions, await this.digestOfAnswers(questions)] };
  }

  async stillHolds(trace: Trace | null): Promise<boolean> {
    return trace !== null && trace[1] === (await this.digestOfAnswers(trace[0]));
  }

  private async digestOfAnswers(questions: string[]): Promise<string> {
    let all = '';
    for (const key of questions) {
      if (!this.digests.has(key)) this.digests.set(key, digestOf(JSON.stringify([await this.answer(key)])));
      all += this.digests.get(key);
    }
    return digestOf(all);
  }

  private compute(key: string, holdings: Holdings): unknown {
    const [name = '', ...args]: string[] = JSON.parse(key);
    const question = QUESTIONS.get(name);
    if (!question) throw new Error(`No question is named "${name}".`);
    return question(holdings, ...args);
  }

  private answer(key: string): unknown {
    const known = this.answers.get(key) ?? { value: this.compute(key, this.holdings) };
    this.answers.set(key, known);
    return known.value;
  }

  private settle(key: string): Promise<Traced<unknown>> {
    const find = async (): Promise<Traced<unknown>> => {
      const kept = this.earlier.get(key);
      const answer =
        kept && (await this.stillHolds(kept.trace))
          ? kept
          : await this.traced(async (holdings) => this.compute(key, holdings));
      if (answer.trace) this.lasting.set(key, answer);
      return answer;
    };
    const settling = this.settling.get(key) ?? find();
    this.settling.set(key, settling);
    return settling;
  }
}
