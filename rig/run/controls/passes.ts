import { createHmac, randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { cacheFolder } from '../../cache-folder.js';
import type { Hash } from '../../records/hash.js';
import { type ControlResult, controlResultSchema } from '../../records/score.js';
import { writeWholeFile } from '../../store/whole-file.js';
import { xdgFolder } from '../../user-files/xdg-folder.js';

/** No key can hold all of a machine, so even an unchanged one is tried again this often. */
export const LONGEST_MEMORY_MS = 30 * 24 * 3600 * 1000;

const SECRET_BYTES = 32;
const LARGEST_PASS = 1 << 20;

const passSchema = z.object({ passedAt: z.number(), results: z.array(controlResultSchema) });
export type Pass = z.infer<typeof passSchema>;

export const havePassed = (results: ControlResult[]): boolean => results.length > 0 && results.every(({ ok }) => ok);

function readSmallFile(path: string): Buffer {
  const stats = statSync(path);
  if (!stats.isFile() || stats.size > LARGEST_PASS) throw new Error(`${path} is not a small file.`);
  return readFileSync(path);
}

/**
 * The passes of controls on this machine. They are in no store, as stores are copied and shared. Caches are too, so
 * each pass is sealed with a secret that is kept elsewhere. Whatever fails here only means that controls are run.
 */
export class Passes {
  private readonly folder = cacheFolder('controls');
  private readonly state = xdgFolder('XDG_STATE_HOME');
  private readonly secretPath = join(this.state, 'controls-secret');

  find(key: Hash, now: number = Date.now()): Pass | null {
    try {
      const [seal, text = ''] = String(readSmallFile(join(this.folder, key))).split('\n');
      const secret = this.secret();
      if (!secret || seal !== sealOf(secret, key, text)) return null;
      const pass = passSchema.parse(JSON.parse(text));
      return pass.passedAt <= now && now - pass.passedAt < LONGEST_MEMORY_MS ? pass : null;
    } catch {
      return null;
    }
  }

  /** A failure is not kept, and ends the memory of an earlier pass. */
  async note(key: Hash, results: ControlResult[]): Promise<void> {
    if (!havePassed(results)) return this.forget(key);
    try {
      if (!this.secret()) await writeWholeFile(this.secretPath, randomBytes(SECRET_BYTES), this.state, 0o600);
      const secret = this.secret();
      if (!secret) return;
      const text = JSON.stringify({ passedAt: Date.now(), results } satisfies Pass);
      const sealed = Buffer.from(`${sealOf(secret, key, text)}\n${text}\n`);
      await writeWholeFile(join(this.folder, key), sealed, this.folder, 0o600);
      this.dropExpired();
    } catch {
      // A home folder may be read-only.
    }
  }

  forget(key: Hash): void {
    try {
      rmSync(join(this.folder, key), { force: true });
    } catch {
      // If it stays, the spot check still stands between it and a lost point.
    }
  }

  private secret(): Buffer | null {
    try {
      const secret = readSmallFile(this.secretPath);
      return secret.length === SECRET_BYTES ? secret : null;
    } catch {
      return null;
    }
  }

  private dropExpired(): void {
    for (const name of readdirSync(this.folder)) {
      if (Date.now() - statSync(join(this.folder, name)).mtimeMs > LONGEST_MEMORY_MS) this.forget(name);
    }
  }
}

function sealOf(secret: Buffer, key: Hash, text: string): string {
  return createHmac('sha256', secret).update(`${key}\n${text}`).digest('hex');
}
