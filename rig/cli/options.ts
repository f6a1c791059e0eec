import { type Command, InvalidArgumentError } from 'commander';
import { DEFAULT_STORE, openStore } from '../store/open.js';
import type { Store } from '../store/store.js';
import { say } from './output.js';

export interface CommonFlags {
  store?: string;
  json?: boolean;
}

export interface ScoringFlags {
  browser: boolean;
  sandbox: boolean;
  knockout?: boolean;
}

/** Adds `--store` and `--json`, and the examples at the end of `--help`. */
export function commonOptions(command: Command, ...examples: string[]): Command {
  return command
    .option('--store <place>', `a folder or s3://bucket/prefix (default: KEEPBENCH_STORE, or ${DEFAULT_STORE})`)
    .option('--json', 'print the result as JSON')
    .addHelpText('after', `\nExample:\n${examples.map((example) => `  ${example}`).join('\n')}`);
}

/** For the commands that score. */
export function scoringOptions(command: Command): Command {
  return command
    .option('--no-browser', 'leave out the scores that need a browser')
    .option('--no-sandbox', 'run the code of repo tasks with no sandbox, at your own risk');
}

export function knockoutOption(command: Command): Command {
  return command.option('--knockout', 'also run each page with each term at zero; slow, and earns no points');
}

/** A store that has lost the pointers to its runs must not pass for a smaller one, or an empty one. */
export function withStore<T>(flags: CommonFlags, use: (store: Store) => Promise<T>): Promise<T> {
  return withDamagedStore(flags, async (store) => {
    const { unlistedRuns } = await import('../store/recovery/guards.js');
    // If the store is failing, the command's own use of it says so.
    const unlisted = await unlistedRuns(store).catch(() => null);
    if (unlisted?.isAll) throw unlisted.error;
    if (unlisted) say(`Warning: ${unlisted.error.message} ${unlisted.error.fix}`);
    return use(store);
  });
}

/** For the commands that examine or mend a store. */
export async function withDamagedStore<T>(flags: CommonFlags, use: (store: Store) => Promise<T>): Promise<T> {
  const store = await openStore(flags.store);
  try {
    return await use(store);
  } finally {
    store.close();
  }
}

/** The parser of a flag that takes a whole number. */
export function wholeNumber(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

/** The parser of a flag that takes a number of zero or more, such as a price. */
export function amount(text: string): number {
  if (/^\$?(\d+\.?\d*|\.\d+)(e-?\d)?$/.test(text.trim())) return Number(text.replace('$', ''));
  throw new InvalidArgumentError('Give a number such as 2.5.');
}
