import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import type { Log } from '../publication/log/log.js';
import { codeOf, KeepbenchError, messageOf } from '../records/errors.js';
import { hashField } from '../records/fields.js';
import { sha256 } from '../records/hash.js';
import { xdgFolder } from '../user-files/xdg-folder.js';

const visitSchema = z.object({
  /** An archive's location, or a verifier key. */
  subject: z.string(),
  key: z.string(),
  size: z.int().positive(),
  head: hashField,
  /** Kept as evidence: with a later checkpoint that does not extend it, it proves that the key signed two histories. */
  checkpoint: z.string(),
  seenAt: z.string(),
});
export type Visit = z.infer<typeof visitSchema>;

/** What an auditor's machine remembers of earlier visits, one file a subject. */
export class Memory {
  constructor(private readonly folder: string) {}

  fileOf(subject: string): string {
    return join(this.folder, `${sha256(subject)}.json`);
  }

  async recall(subject: string): Promise<Visit | null> {
    const file = this.fileOf(subject);
    try {
      return visitSchema.parse(JSON.parse(await readFile(file, 'utf8')));
    } catch (error) {
      if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return null;
      throw new KeepbenchError(
        'bad_input',
        `The memory of an earlier visit, ${file}, cannot be read.`,
        'Restore it from a backup, or delete it to start again as on a first visit.',
      );
    }
  }

  /** Returns why it could not, or null. A machine with no writable home can still audit. */
  async remember(subject: string, log: Log): Promise<string | null> {
    const visit: Visit = {
      subject,
      key: log.verifier.text,
      size: log.entries.length,
      head: log.entries.at(-1)?.id ?? '',
      checkpoint: log.checkpoint.toString('utf8'),
      seenAt: new Date().toISOString(),
    };
    const draft = `${this.fileOf(subject)}.${randomUUID()}`;
    try {
      await mkdir(this.folder, { recursive: true });
      await writeFile(draft, `${JSON.stringify(visit, null, 2)}\n`, { flush: true });
      await rename(draft, this.fileOf(subject));
      return null;
    } catch (error) {
      return messageOf(error);
    }
  }
}

/** Where an auditor's machine remembers the archives that it has seen. */
export function defaultMemoryFolder(): string {
  return process.env.KEEPBENCH_AUDIT_MEMORY || join(xdgFolder('XDG_STATE_HOME'), 'archives');
}
