import type { Kind } from '../../kinds/kind.js';
import type { Hash } from '../../records/hash.js';
import type { TaskRecord } from '../../records/plan.js';
import type { ScoreRecord } from '../../records/score.js';
import type { Ledger } from '../ledger.js';
import type { Rescorer } from './scorers.js';
import type { Subject } from './subject.js';

/** The score under examination. */
export interface ScoreCase {
  subject: Subject;
  kind: Kind;
  task: TaskRecord;
  id: Hash;
  score: ScoreRecord;
  rescorer: Rescorer;
  /** The measures that were taken of any draw of the run. */
  attempted: Set<string>;
  deep: boolean;
  ledger: Ledger;
}
