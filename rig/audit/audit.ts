import type { Archive } from '../publication/archive/archive.js';
import { openArchive, openArtifactOrigin } from '../publication/archive/open.js';
import { readVerifierKey } from '../publication/given-key.js';
import type { PublishedCorrection, PublishedRun } from '../publication/publication.js';
import { openPublished, type Published } from '../publication/published.js';
import { KeepbenchError } from '../records/errors.js';
import type { Hash } from '../records/hash.js';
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
  /** Called as each check begins. */
  onCheck?(title: string): void;
}

export interface Audit {
  archive: string;
  verdict: 'passed' | 'failed' | 'inconclusive';
  /** The key that signed the log; null when the log could not be read. */
  key: string | null;
  runs: Hash[];
  checks: StepResult[];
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
  const checks = newLedgers();
  options.onCheck?.(checks.log.title);
  const memory = new Memory(options.memory ?? defaultMemoryFolder());
  const published = await auditLog(archive, { key: options.key, memory }, checks.log);
  const runs = published ? chooseRuns(archive, published, options.run, checks.draws) : [];

  let stopped = 'The log could not be read.';
  const steps = published ? stepsOf(sources, published, runs, checks, options.deep ?? false) : new Map();
  for (const check of Object.values(checks).slice(1)) {
    const step = steps.get(check);
    if (!step) {
      check.skip(stopped);
      continue;
    }
    options.onCheck?.(check.title);
    await check.attempt(archive.location, step).catch((error) => {
      if (!isOutage(error)) throw error;
      check.doubt(archive.location, `${error.message} ${error.fix}`);
      stopped = 'The archive stopped answering.';
      steps.clear();
    });
  }

  if (published && !(checks.blobs.isClean && checks.pages.isClean) && (await hasGrown(archive, published))) {
    for (const check of [checks.blobs, checks.pages]) check.excuse('The log grew during this audit. Run it again.');
  }

  const results = Object.values(checks).map((check) => check.result());
  const ids = runs.map(({ run }) => run);
  const corrections = published?.publication.corrections ?? [];
  return {
    archive: archive.location,
    verdict:
      (['failed', 'inconclusive'] as const).find((state) => results.some((check) => check.state === state)) ?? 'passed',
    key: published?.publication.key ?? null,
    runs: ids,
    checks: results,
    corrections: corrections.filter(({ record }) => record.runs.some((run) => ids.includes(run))),
    cannotProve: CANNOT_PROVE,
  };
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
  check: Ledger,
): PublishedRun[] {
  const all = [...publication.runs.values()];
  const held = form.is === 'bundle' ? all.filter(({ run }) => run === form.run) : all;
  if (form.is === 'bundle' && held.length === 0)
    check.fail(form.run, 'The bundle is of a run that its log does not name.');
  const chosen = held.filter(({ run }) => run.startsWith(given?.trim().toLowerCase() ?? ''));
  if (given !== undefined && chosen.length !== 1) {
    const code = chosen.length === 0 ? 'not_found' : 'ambiguous_id';
    throw new KeepbenchError(
      code,
      `"${given}" matches ${chosen.length} runs of this archive.`,
      "Copy the id from the run's page.",
    );
  }
  if (chosen.length < all.length) check.note(`Audited: ${chosen.length} of the log's ${all.length} runs.`);
  return chosen;
}
