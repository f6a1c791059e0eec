import { createHash } from 'node:crypto';
import { bundlePath } from '../../../../server/site/paths.js';
import { type Archive, MAX_FILE_BYTES } from '../../../publication/archive/archive.js';
import { memberOf } from '../../../publication/archive/tar.js';
import { bundleRun, shortBundle } from '../../../publication/bundle.js';
import { entriesAbout, firstReleasesRuns, withdrawnFrom } from '../../../publication/excerpt/entries-about.js';
import { openCheckpoint, rootOfEntries } from '../../../publication/log/checkpoint.js';
import { LOG_PATHS, type Log } from '../../../publication/log/log.js';
import type { PublishedRun } from '../../../publication/publication.js';
import type { Published } from '../../../publication/published.js';
import { codeOf } from '../../../records/errors.js';
import { sha256 } from '../../../records/hash.js';
import type { Ledger } from '../../ledger.js';
import type { Claim } from './claim.js';
import type { Differences } from './differences.js';

async function measure(chunks: AsyncIterable<Buffer>): Promise<{ hash: string; size: number }> {
  const hash = createHash('sha256');
  let size = 0;
  for await (const chunk of chunks) {
    hash.update(chunk);
    size += chunk.length;
  }
  return { hash: hash.digest('hex'), size };
}

/** The log as it stood at a checkpoint; null unless that is one of this log's. */
function logAt(log: Log, checkpoint: Buffer | null): Log | null {
  const signed = checkpoint && openCheckpoint(checkpoint, log.verifier);
  const entries = log.entries.slice(0, signed?.size);
  if (!signed || entries.length < signed.size) return null;
  return signed.root.equals(rootOfEntries(entries.map(({ id }) => id))) ? { ...log, checkpoint, entries } : null;
}

/**
 * A bundle holds the whole log, or else every entry about its run. Either way each byte is known, so no claim softens
 * this. One at a time, since each may be large.
 */
export async function auditBundles(
  archive: Archive,
  { store, log, publication }: Published,
  claim: Claim,
  ledger: Ledger,
  differencesIn: (file: string) => Differences,
): Promise<void> {
  const isLive = claim.config.mode !== 'static';
  const promised = firstReleasesRuns(log);
  const about = entriesAbout(log, publication);

  const isRight = async (found: Buffer, published: PublishedRun): Promise<boolean> => {
    const [{ run }, hash] = [published, sha256(found)];
    const covered = logAt(log, await memberOf(found, LOG_PATHS.checkpoint));
    if (!covered) return false;
    const isLatest = covered.entries.length === log.entries.length;
    if (isLatest && (await measure(bundleRun(store, publication, run))).hash === hash) return true;
    const chosen = about(run, await withdrawnFrom(store, publication.withdrawn, published));
    if (chosen.some(({ entry }) => entry.index >= covered.entries.length)) return false;
    return (await measure(shortBundle(store, covered, chosen, run))).hash === hash;
  };

  for (const published of publication.runs.values()) {
    const file = bundlePath(published.run).slice(1);
    await ledger.attempt(file, async () => {
      let found: Buffer | null;
      try {
        found = await archive.get(file, MAX_FILE_BYTES);
      } catch (error) {
        if (codeOf(error) !== 'over_limit') throw error;
        if ((await measure(bundleRun(store, publication, published.run))).size <= MAX_FILE_BYTES) throw error;
        return ledger.takeOnTrust('Bundles too large to fetch, which `audit FILE` can read');
      }
      if (!found && !isLive && !promised.has(published.run)) return;
      ledger.examined++;
      if (!found) differencesIn(file).wrong('This file is missing.');
      else if (!(await isRight(found, published)))
        differencesIn(file).wrong('It is not the bundle of the published run.');
    });
  }
}
