import { codeOf, messageOf } from '../records/errors.js';
import { type Hash, shortId } from '../records/hash.js';
import { say } from './output.js';

const MENDING = '`keepbench verify` names all the damage, and `keepbench repair` mends what it can.';

/** The damaged runs that a command leaves out. Each is named as it is met. */
export class UnreadableRuns {
  readonly runs: { run: Hash; message: string }[] = [];

  readonly add = (run: Hash, error: unknown): void => {
    this.runs.push({ run, message: messageOf(error) });
    const fix = codeOf(error) === 'newer_format' ? 'Upgrade keepbench.' : MENDING;
    say(`Run ${shortId(run)} is left out: ${messageOf(error)} ${fix}`);
  };

  /** For the command's JSON. Empty while all is whole. */
  get json(): { unreadable?: UnreadableRuns['runs'] } {
    return this.runs.length > 0 ? { unreadable: this.runs } : {};
  }
}
