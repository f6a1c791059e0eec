import type { Environment } from '../providers/endpoint.js';
import type { Endpoint } from '../providers/protocol.js';
import type { KeepbenchError } from '../records/errors.js';
import type { Hash } from '../records/hash.js';
import type { PlanRecord } from '../records/plan.js';
import type { Store } from '../store/store.js';
import type { Connections } from './connections.js';
import type { Judge, JudgeOptions } from './judge.js';
import type { Shard } from './shard.js';

export interface FillOptions extends JudgeOptions {
  /** Requests at once to each endpoint. */
  concurrency?: number;
  /** Further attempts at a request that failed. */
  retries?: number;
  /** US dollars for the whole run, earlier spending included. Each of N shards keeps to 1/N of it. */
  budget?: number;
  shard?: Shard;
  /** Where keys are read. `process.env` by default. */
  env?: Environment;
  /** Ask for nothing more, and keep what is in flight. */
  stop?: AbortSignal;
  /** Drop what is in flight too. */
  abandon?: AbortSignal;
}

export interface RunOutcome {
  run: Hash;
  /** Every slot of the shard holds a scored draw or a cut-off. */
  finished: boolean;
  /** Why requests stopped early: a model that failed for good, or the budget. */
  halts: KeepbenchError[];
}

export interface Job {
  store: Store;
  run: Hash;
  plan: PlanRecord;
  connections: Connections;
  /** By model id; null for an agent. */
  endpoints: Map<string, Endpoint | null>;
  judge: Judge;
}
