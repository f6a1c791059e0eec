import { existsSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { codeOf } from '../../rig/records/errors.js';
import { digestOf } from './digest.js';
import { digestOfFile, hasSet, plainFileAt, sealOf, statsAt } from './file-state.js';
import { writeStream } from './write-stream.js';

/** Half-written files wait here, outside both origins. */
const UNFINISHED = '.unfinished';

/** By path in the folder. While a file has its seal, it has its digest, and need not be read. */
export type KnownFiles = Map<string, [digest: string, seal: string]>;

/**
 * A folder that may be served while it is written. A file that already has the right bytes is left untouched. Its
 * files are small and many, so they are read and written with blocking calls, which cost a third of the thread pool's.
 */
export class OutputFolder {
  readonly counts = { written: 0, unchanged: 0, removed: 0 };
  /** Those that belong to this export. */
  private readonly files: KnownFiles = new Map();
  private readonly claimed = new Set<string>();
  private drafts = 0;

  constructor(
    private readonly root: string,
    private readonly earlier: KnownFiles,
  ) {}

  async put(file: string, content: Buffer | string | AsyncIterable<Buffer | string>): Promise<void> {
    if (this.claimed.has(file)) return;
    this.claimed.add(file);
    // Nothing else here lets timers, signals or requests in.
    await setImmediate();
    if (typeof content === 'string' || Buffer.isBuffer(content)) {
      const digest = digestOf(content);
      if (await this.keepIf(file, digest)) return;
      const draft = this.newDraft();
      writeFileSync(draft, content);
      return this.moveIn(draft, file, digest);
    }
    const draft = this.newDraft();
    const digest = await writeStream(draft, content);
    if (await this.keepIf(file, digest)) rmSync(draft);
    else this.moveIn(draft, file, digest);
  }

  /** Keeps these files of the earlier export, if every one is still as it left them. */
  async keepAll(files: string[]): Promise<boolean> {
    const found: [string, string, string][] = [];
    for (const file of files) {
      if (this.claimed.has(file)) continue;
      const [digest = ''] = this.earlier.get(file) ?? [];
      const seal = await this.sealIf(file, digest);
      if (!seal) return false;
      found.push([file, digest, seal]);
    }
    for (const [file, digest, seal] of found) {
      if (this.claimed.has(file)) continue;
      this.claimed.add(file);
      this.files.set(file, [digest, seal]);
      this.counts.unchanged++;
    }
    return true;
  }

  /** Whether this export or the earlier one wrote such a file. */
  knows(file: string): boolean {
    return this.files.has(file) || this.earlier.has(file);
  }

  /** Null unless it has the very bytes that an export wrote. */
  readBack(file: string): Buffer | null {
    const [digest] = this.files.get(file) ?? this.earlier.get(file) ?? [];
    try {
      const bytes = digest && plainFileAt(this.pathOf(file)) && readFileSync(this.pathOf(file));
      return bytes && digestOf(bytes) === digest ? bytes : null;
    } catch {
      return null;
    }
  }

  holds(file: string): boolean {
    return this.claimed.has(file);
  }

  has(file: string): boolean {
    return existsSync(this.pathOf(file));
  }

  /** A folder is left alone: since the file was seen, this export may have made one in its place. */
  remove(file: string): void {
    const stats = statsAt(this.pathOf(file));
    if (!stats || stats.isDirectory()) return;
    rmSync(this.pathOf(file));
    this.counts.removed++;
  }

  /** For the next export. */
  knownFiles(): KnownFiles {
    const now = Date.now();
    for (const known of this.files.values()) if (!hasSet(known[1], now)) known[1] = '';
    return this.files;
  }

  close(): void {
    if (this.has(UNFINISHED)) rmSync(this.pathOf(UNFINISHED), { recursive: true, force: true });
  }

  private pathOf(file: string): string {
    return `${this.root}/${file}`;
  }

  /** The file's seal, if it has this digest. */
  private async sealIf(file: string, digest: string): Promise<string | null> {
    const stats = plainFileAt(this.pathOf(file));
    if (!stats) return null;
    const [seal, known] = [sealOf(stats), this.earlier.get(file)];
    const found = known?.[1] === seal ? known[0] : await digestOfFile(this.pathOf(file), stats);
    return found === digest ? seal : null;
  }

  private async keepIf(file: string, digest: string): Promise<boolean> {
    const seal = await this.sealIf(file, digest);
    if (!seal) return false;
    this.files.set(file, [digest, seal]);
    this.counts.unchanged++;
    return true;
  }

  private newDraft(): string {
    if (this.drafts === 0) mkdirSync(this.pathOf(UNFINISHED), { recursive: true });
    return this.pathOf(`${UNFINISHED}/${process.pid}-${this.drafts++}`);
  }

  private moveIn(draft: string, file: string, digest: string): void {
    const path = this.pathOf(file);
    try {
      renameSync(draft, path);
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') this.clearWayTo(file, error);
      mkdirSync(dirname(path), { recursive: true });
      renameSync(draft, path);
    }
    this.files.set(file, [digest, sealOf(lstatSync(path))]);
    this.counts.written++;
  }

  /** Someone has put a folder where the file belongs, or a file where one of its folders does. */
  private clearWayTo(file: string, error: unknown): void {
    const [origin, ...names] = file.split('/');
    const folders = names.slice(1).map((_, depth) => [origin, ...names.slice(0, depth + 1)].join('/'));
    const obstacle = codeOf(error) === 'EISDIR' ? file : folders.find((folder) => plainFileAt(this.pathOf(folder)));
    if (!obstacle) throw error;
    rmSync(this.pathOf(obstacle), { recursive: true });
  }
}
