import type { Archive } from '../publication/archive/archive.js';
import { openArchive, openArtifactOrigin } from '../publication/archive/open.js';
import { readVerifierKey } from '../publication/given-key.js';
import type { PublishedCorrection, PublishedRun } from '../publication/publication.js';
import { openPublished, type Published, runNamed } from '../publication/published.js';
import { KeepbenchError } from '../records/errors.js';
import type { Hash } from '../records/hash.js';
import { type RecomputedBoard, recomputeBoards } from './leaderboards.js';
import { isOutage, type Ledger, type StepResult } from './ledger.js';
import { defaultMemoryFolder, Memory } from './memory.js';
import { auditLog } from './steps/log.js';
import { newLedgers, type Sources, stepsOf } from './steps/steps.js';

export interface AuditOptions {
  /** The owner's verifier key, or a file that holds it. By default, the key seen on the first visit. */
  key?: string;
  /** Also recompute the scores that need a browser. */
  deep?: boolean;
  /** Only the run whose id starts with this. The log and the pages are checked in full all the same. */
  run?: string;
  /** The URL or folder of the artifact origin, to check what runs there too. */
  artifacts?: string;
  /** The folder that remembers earlier visits. */
  memory?: string;
  /** Called as each step begins. */
  onCheck?(title: string): void;
}

export interface Audit {
  archive: string;
  verdict: 'passed' | 'failed' | 'inconclusive';
  /** The key that signed the log; null when the log could not be read. */
  key: string | null;
  runs: Hash[];
  /** One for each step. */
  checks: StepResult[];
  /** Empty when the records could not be read. A bundle gives those of its one run. */
  leaderboards: RecomputedBoard[];
  /** Those that touch `runs`, withdrawals among them. */
  corrections: PublishedCorrection[];
  cannotProve: string[];
}

const CANNOT_PROVE = [
  'that the response bytes came from the named model, or at the stated time',
  'that the owner made no other runs, or other draws for a slot, and kept them back',
  'that other readers are shown the same pages',
];

/** Checks whether an archive's published numbers follow from its published evidence. It trusts nothing in the archive. */
export async function auditArchive(location: string, options: AuditOptions = {}): Promise<Audit> {
  const key = options.key === undefined ? undefined : await readVerifierKey(options.key);
  const artifactOrigin = await openArtifactOrigin(location, options.artifacts);
  const archive = await openArchive(location);
  try {
    return await auditOpened({ archive, artifactOrigin }, { ...options, key });
  } finally {
    await Promise.all([archive.close(), artifactOrigin?.close()]);
  }
}

async function auditOpened(sources: Sources, options: AuditOptions): Promise<Audit> {
  const { archive } = sources;
  const ledgers = newLedgers();
  options.onCheck?.(ledgers.log.title);
  const memory = new Memory(options.memory ?? defaultMemoryFolder());
  const published = await auditLog(archive, { key: options.key, memory }, ledgers.log);
  const runs = published ? chooseRuns(archive, published, options.run, ledgers.draws) : [];

  let stopped = 'The log could not be read.';
  const steps = published ? stepsOf(sources, published, runs, ledgers, options.deep ?? false) : new Map();
  for (const ledger of Object.values(ledgers).slice(1)) {
    const step = steps.get(ledger);
    if (!step) {
      ledger.skip(stopped);
      continue;
    }
    options.onCheck?.(ledger.title);
    await ledger.attempt(archive.location, step).catch((error) => {
      if (!isOutage(error)) throw error;
      ledger.doubt(archive.location, `${error.message} ${error.fix}`);
      stopped = 'The archive stopped answering.';
      steps.clear();
    });
  }

  if (published && !(ledgers.blobs.isClean && ledgers.pages.isClean) && (await hasGrown(archive, published))) {
    for (const ledger of [ledgers.blobs, ledgers.pages]) ledger.excuse('The log grew during this audit. Run it again.');
  }

  const leaderboards = published && steps.size > 0 ? await boardsOrNone(archive, published, ledgers.pages) : [];
  const results = Object.values(ledgers).map((ledger) => ledger.result());
  const ids = runs.map(({ run }) => run);
  const corrections = published?.publication.corrections ?? [];
  return {
    archive: archive.location,
    verdict:
      (['failed', 'inconclusive'] as const).find((state) => results.some((result) => result.state === state)) ??
      'passed',
    key: published?.publication.key ?? null,
    runs: ids,
    checks: results,
    leaderboards,
    corrections: corrections.filter(({ record }) => record.runs.some((run) => ids.includes(run))),
    cannotProve: CANNOT_PROVE,
  };
}

/** Damage that stops this has been named by a step. Arithmetic that this release lacks may not have been. */
async function boardsOrNone(archive: Archive, published: Published, ledger: Ledger): Promise<RecomputedBoard[]> {
  try {
    return await recomputeBoards(archive, published);
  } catch (error) {
    if (error instanceof KeepbenchError && error.code === 'newer_format')
      ledger.doubt(archive.location, `${error.message} ${error.fix}`);
    return [];
  }
}

/** A publication changes the pages, and may withdraw blobs. Only a longer log, properly signed, explains that. */
async function hasGrown(archive: Archive, { log }: Published): Promise<boolean> {
  const now = await openPublished(archive, { key: log.verifier.text }).catch(() => null);
  return now?.log.entries[log.entries.length]?.entry.previous === log.entries.at(-1)?.id;
}

function chooseRuns(
  { form }: Archive,
  { publication }: Published,
  given: string | undefined,
  ledger: Ledger,
): PublishedRun[] {
  const all = [...publication.runs.values()];
  const held = form.is === 'bundle' ? all.filter(({ run }) => run === form.run) : all;
  if (form.is === 'bundle' && held.length === 0)
    ledger.fail(form.run, 'The bundle is of a run that its log does not name.');
  const chosen = given === undefined ? held : [runNamed(held, given)];
  if (chosen.length < all.length) ledger.note(`Audited: ${chosen.length} of the log's ${all.length} runs.`);
  return chosen;
}
