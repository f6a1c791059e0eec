import { mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { buildId } from '../../rig/build-id.js';
import { cacheFolder } from '../../rig/cache-folder.js';
import type { SiteConfig } from '../../rig/publication/archive/config.js';
import { messageOf } from '../../rig/records/errors.js';
import { sha256 } from '../../rig/records/hash.js';
import type { LastingAnswers } from './inputs.js';
import type { KnownFiles } from './output-folder.js';
import type { KeptParts } from './parts.js';

const CHECKSUM_BYTES = 64;
const FORGOTTEN_AFTER_MS = 90 * 24 * 3600_000;

/**
 * What the last finished export to a folder read and wrote. It only says which inputs give which bytes, so nothing that
 * happens to the folder makes it untrue. It is kept outside, since it holds this machine's inodes and times.
 */
export interface ExportMemory {
  config: SiteConfig;
  /** The store's location. */
  store: string;
  figures: string;
  files: KnownFiles;
  parts: KeptParts;
  lasting: LastingAnswers;
}

const fileOf = (root: string): string => cacheFolder('exports', sha256(realpathSync(root)));
const checksumOf = (bytes: Buffer): string => sha256(buildId() + sha256(bytes));

/** Null if there is none, if it is damaged, or if another build left it. */
export function recall(root: string): ExportMemory | null {
  try {
    const bytes = readFileSync(fileOf(root));
    const body = bytes.subarray(CHECKSUM_BYTES);
    return bytes.toString('latin1', 0, CHECKSUM_BYTES) === checksumOf(body) ? deserialize(body) : null;
  } catch {
    return null;
  }
}

function forgetOldFolders(folder: string): void {
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    const writtenAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - writtenAt > FORGOTTEN_AFTER_MS) rmSync(file, { force: true });
  }
}

/** Returns why it could not, or null. A machine with no writable cache can still export. */
export function remember(root: string, memory: ExportMemory): string | null {
  const folder = cacheFolder('exports');
  try {
    const body = serialize(memory);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // A file that is cut short fails its checksum, so it needs no draft.
    writeFileSync(fileOf(root), Buffer.concat([Buffer.from(checksumOf(body)), body]));
    forgetOldFolders(folder);
    return null;
  } catch (error) {
    return messageOf(error);
  }
}
