import { randomBytes } from 'node:crypto';
import { VERSION } from '../package-files.js';
import { canonicalJson } from '../records/canonical.js';
import { KeepbenchError } from '../records/errors.js';
import { FORMAT } from '../records/fields.js';
import { plainForm } from '../store/blob-forms.js';
import type { Store } from '../store/store.js';
import { REGISTRY } from '../versions/registry.js';
import { foldLog } from './fold-log.js';
import { signCheckpoint } from './log/checkpoint.js';
import type { Action, LogEntry } from './log/entry.js';
import { addHead, describeFork, type Head, readStoredLog } from './log/heads.js';
import { whileAlone } from './log/lock.js';
import { type Log, loadLog } from './log/log.js';
import { refuseLostHeads } from './log/lost-heads.js';
import { isKeyName, verifierOf } from './log/note.js';
import { defaultSigningKeyFile, openSigningKey } from './log/signing-key.js';
import type { Publication } from './publication.js';

const MADE_WITH = { tool: `keepbench/${VERSION}`, versions: { figures: `figures/${REGISTRY.figures.at(-1)}` } };

export interface SigningOptions {
  /** The private key's file. By default `KEEPBENCH_SIGNING_KEY`, or one in the user's configuration folder. */
  signingKey?: string;
  /** The name of a new log, such as `example.org/bench`. By default a random one. */
  origin?: string;
  /** Is told why signing has to wait. */
  onWait?: (message: string) => void;
}

export interface Appended {
  /** The verifier key that auditors pin. */
  key: string;
  /** The number of entries in the log now. */
  size: number;
  /** The file of a signing key that was made just now. */
  createdKeyFile: string | null;
}

/**
 * Signs the actions that `decide` returns into the log, all or none. `decide` sees the publication as it stands while
 * no other publisher can change it, so it must be quick. Null when it returns no action.
 */
export async function appendToLog(
  store: Store,
  options: SigningOptions,
  decide: (publication: Publication, forks: Head[]) => Action[],
): Promise<Appended | null> {
  const append = async (): Promise<Appended | null> => {
    const { log, forks } = await readStoredLog(store);
    const publication = await foldLog(store, log);
    refuseUnknownEntries(publication);
    const actions = decide(publication, forks);
    refuseForks(forks.filter((fork) => !actions.some((a) => a.action === 'fork' && a.checkpoint === fork.checkpoint)));
    if (actions.length === 0) return null;

    const origin = originOf(log, options.origin);
    const file = options.signingKey ?? defaultSigningKeyFile();
    const { privateKey, created } = await openSigningKey(file, store, log?.verifier ?? null);
    const key = verifierOf(origin, privateKey).text;
    const ids = log?.entries.map(({ id }) => id) ?? [];
    for (const action of actions) {
      const link = { index: ids.length, previous: ids.at(-1) ?? null, at: new Date().toISOString(), key };
      const entry: LogEntry = { type: 'entry', format: FORMAT, ...link, ...MADE_WITH, ...action };
      ids.push(await store.putStored(plainForm(canonicalJson(entry))));
    }
    const checkpoint = signCheckpoint(ids, origin, privateKey);
    // An entry can never be taken back, so make sure first that readers will accept the longer log.
    await foldLog(store, await loadLog(store, ids.at(-1) ?? '', checkpoint));
    await addHead(store, ids, checkpoint);
    refuseForks((await readStoredLog(store)).forks);
    return { key, size: ids.length, createdKeyFile: created ? file : null };
  };
  await refuseLostHeads(store);
  return whileAlone(store, append, options.onWait);
}

/** They may have changed anything, so a new entry could contradict them, and it could never be taken back. */
function refuseUnknownEntries({ unknownEntries: [entry] }: Publication): void {
  if (!entry) return;
  const message = `Nothing was signed: the log holds entry ${entry}, which only a later keepbench understands.`;
  throw new KeepbenchError('newer_format', message, 'Upgrade keepbench.');
}

function refuseForks([fork]: Head[]): void {
  if (!fork) return;
  throw new KeepbenchError(
    'corrupt',
    `${describeFork(fork)} Two publishers signed at once, and only one side is served.`,
    'Run `keepbench publish --mend-fork`, which records the fork in the log and says what to publish again.',
  );
}

function originOf(log: Log | null, asked: string | undefined): string {
  const origin = log?.verifier.name ?? asked ?? `keepbench/${randomBytes(8).toString('hex')}`;
  if (asked !== undefined && asked !== origin) {
    throw new KeepbenchError('usage', `This log is named ${origin}, and cannot be renamed.`, 'Leave out --origin.');
  }
  if (isKeyName(origin)) return origin;
  throw new KeepbenchError(
    'usage',
    `"${origin}" cannot name a log.`,
    'Use up to 200 characters with no space and no plus sign, such as example.org/bench.',
  );
}
