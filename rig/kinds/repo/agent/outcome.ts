import type { Outcome } from '../../../records/draw.js';
import { endingText, type JobResult } from '../sandbox/job.js';
import { linesOf } from '../sandbox/log.js';
import { changedPaths, type Tree } from '../tree/tree.js';

const COULD_NOT_START = /\b(?:ba|da|z)?sh: .*(?:not found|Permission denied|No such file(?: or directory)?)$/;
/** An agent that says more than this did run, and a missing program is one that it tried. */
const LINES_OF_A_FALSE_START = 5;

export const failure = (reason: string, message: string): Outcome => ({ status: 'error', reason, message });

/** The shell's complaint, where a pipe or a later command hid its exit status, and nothing but a log was left. */
function falseStart(log: Buffer, before: Tree, left: Tree): string | undefined {
  const lines = linesOf(log);
  const complaint = lines.find((line) => COULD_NOT_START.test(line));
  if (!complaint || lines.length > LINES_OF_A_FALSE_START) return undefined;
  const isLog = (path: string): boolean => !before.has(path) && log.includes(left.get(path)?.bytes ?? '');
  return changedPaths(before, left).every(isLog) ? complaint : undefined;
}

/** Our limits cut an agent off as a token limit does a model. One that gives up on its own has met an error. */
export function outcomeOf({ ending, log }: JobResult, before: Tree, left: Tree, hint: string): Outcome {
  if (ending.how !== 'exited') return { status: 'invalid', reason: 'truncated' };
  const failed = (what: string, said?: string): Outcome =>
    failure('agent_failed', `The agent ${what}${said ? `: "${said}"` : ''}. ${hint}`.trim());
  if (ending.status !== 0) return failed(endingText(ending), linesOf(log).at(-1));
  const complaint = falseStart(log, before, left);
  return complaint ? failed('did not start', complaint) : { status: 'valid', reason: null };
}
