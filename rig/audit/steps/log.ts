import type { Archive } from '../../publication/archive/archive.js';
import { isUnderstood } from '../../publication/log/entry.js';
import { LOG_PATHS, type Log } from '../../publication/log/log.js';
import { openPublished, type Published } from '../../publication/published.js';
import { codeOf } from '../../records/errors.js';
import type { Ledger } from '../ledger.js';
import type { Memory, Visit } from '../memory.js';

export interface Trust {
  /** The verifier key that must have signed. It overrides the remembered one. */
  key?: string;
  memory: Memory;
}

/**
 * Step 1: the signature and the chain, against the given or remembered key, and that the log extends the one seen
 * last time. Null when there is no log to go on with. Only a visit that passes is remembered.
 */
export async function auditLog(archive: Archive, trust: Trust, ledger: Ledger): Promise<Published | null> {
  const { memory } = trust;
  // The same file name often holds another bundle next time, so a bundle is known by its key alone.
  const lastHere = archive.form.is === 'bundle' ? null : await memory.recall(archive.location);
  const published = await openOrExplain(archive, trust.key, lastHere, ledger);
  if (!published) return null;
  const { log } = published;
  const key = log.verifier.text;
  ledger.examined = log.entries.length;

  const evidence = (visit: Visit): string => `That visit is kept in ${memory.fileOf(visit.subject)}.`;
  if (lastHere && lastHere.key !== key && trust.key === undefined) {
    const change = `It is signed by another key, ${key}, than on ${lastHere.seenAt}, ${lastHere.key}.`;
    ledger.fail(LOG_PATHS.checkpoint, `${change} ${evidence(lastHere)} If you trust the new key, give it with --key.`);
  }
  const lastOfKey = await memory.recall(key);
  const sameLog = lastHere?.key === key ? lastHere : null;
  const contradicted = [sameLog, lastOfKey].find((visit) => visit && rewrites(log, visit));
  if (sameLog && log.entries.length < sameLog.size) {
    const change = `The log was shortened: it has ${log.entries.length} entries and had ${sameLog.size} on ${sameLog.seenAt}.`;
    ledger.fail(LOG_PATHS.checkpoint, `${change} ${evidence(sameLog)}`);
  } else if (contradicted) {
    const change = `The log was rewritten: it no longer holds entry ${contradicted.head}, seen on ${contradicted.seenAt}.`;
    ledger.fail(LOG_PATHS.checkpoint, `${change} ${evidence(contradicted)}`);
  }
  for (const { entry } of log.entries) {
    if (isUnderstood(entry) && entry.action === 'fork')
      ledger.note(`On ${entry.at} the owner declared a fork: checkpoint ${entry.checkpoint}.`);
  }
  const isSound = ledger.isClean;
  for (const id of published.publication.unknownEntries) {
    ledger.doubt(id, 'It is signed and chained, but only a later keepbench understands this entry. Upgrade keepbench.');
  }
  if (!isSound) return published;

  if (published.excerptOf) {
    ledger.note(
      `This bundle holds ${log.entries.length} of the log's ${published.excerptOf} entries, each with proof that it was signed. Only the archive itself shows that no correction is left out.`,
    );
    const unknownKey = 'The key is taken on trust. To hold it to one, give --key.';
    ledger.note(
      trust.key ? 'Signed by the key that you gave.' : lastOfKey ? 'Signed by a key seen before.' : unknownKey,
    );
    return published;
  }
  const isBehind = lastOfKey !== null && log.entries.length < lastOfKey.size;
  if (isBehind) ledger.note(`This copy is behind: the same log had ${lastOfKey.size} entries on ${lastOfKey.seenAt}.`);
  ledger.note(basisOfTrust(trust, sameLog ?? (isBehind ? null : lastOfKey)));
  const subjects = [...(archive.form.is === 'bundle' ? [] : [archive.location]), ...(isBehind ? [] : [key])];
  for (const subject of subjects) {
    const failure = await memory.remember(subject, log);
    if (failure) ledger.note('This visit could not be remembered. Name a writable folder with --memory.');
  }
  return published;
}

function rewrites(log: Log, visit: Visit): boolean {
  return log.entries.some(({ id, entry }) => entry.index === visit.size - 1 && id !== visit.head);
}

function basisOfTrust({ key }: Trust, earlier: Visit | null): string {
  const history = earlier
    ? `The log extends the one seen on ${earlier.seenAt}.`
    : 'There is no earlier visit to go by.';
  if (key !== undefined) return `Signed by the key that you gave. ${history}`;
  return earlier
    ? `Signed by the same key as before. ${history}`
    : `The key is taken on trust, and remembered. ${history}`;
}

async function openOrExplain(
  archive: Archive,
  key: string | undefined,
  lastHere: Visit | null,
  ledger: Ledger,
): Promise<Published | null> {
  try {
    return await openPublished(archive, { key, excerpt: true });
  } catch (error) {
    if (codeOf(error) !== 'not_found') return ledger.attempt(LOG_PATHS.checkpoint, () => Promise.reject(error));
    if (!lastHere) throw error;
    ledger.fail(LOG_PATHS.checkpoint, `The log is gone. It had ${lastHere.size} entries on ${lastHere.seenAt}.`);
    return null;
  }
}
