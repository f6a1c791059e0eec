import { readdir } from 'node:fs/promises';
import { join, parse } from 'node:path';
import * as z from 'zod';
import { KeepbenchError, messageOf } from '../../../records/errors.js';
import { readText, readUserFile } from '../../../user-files/text-file.js';
import { MAX_ARTIFACT_BYTES } from '../code/limits.js';
import { decodeHtml } from '../decode.js';
import { CONTROL_NAME } from '../fields.js';

const editSchema = z.strictObject({ why: z.string().optional(), find: z.string().min(1), replace: z.string() });

/** The names that a task's controls may have, and the one that `.yaml` controls are edits of. */
export interface ControlSet {
  names: RegExp;
  base: string;
}

const PASS_OR_FAIL: ControlSet = { names: CONTROL_NAME, base: 'good' };

/** A control given as one edit of another, so that the two cannot drift apart. */
async function applyEdit(path: string, base: string, original: Buffer): Promise<Buffer> {
  const misbehaves = (why: string): KeepbenchError =>
    new KeepbenchError(
      'control_failed',
      `The control ${path} cannot be made: ${why}`,
      `Give it \`find\`, a text that occurs once in ${base}.html, and \`replace\`.`,
    );
  const { parse: parseYaml } = await import('yaml');
  let edit: z.infer<typeof editSchema>;
  try {
    edit = editSchema.parse(parseYaml(await readText(path)));
  } catch (error) {
    throw misbehaves(error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error));
  }
  const parts = decodeHtml(original).replace(/\r\n?/g, '\n').split(edit.find);
  if (parts.length !== 2) throw misbehaves(`its \`find\` occurs ${parts.length - 1} times in ${base}.html.`);
  return Buffer.from(parts.join(edit.replace));
}

/** The controls in a task's folder, by name. One that is absent is left out, for the control run to report. */
export async function readControls(folder: string, set: ControlSet = PASS_OR_FAIL): Promise<Map<string, Buffer>> {
  const entries = await readdir(folder).catch((): string[] => []);
  const files = entries.map((entry) => parse(entry)).filter((file) => set.names.test(file.name));
  const controls = new Map<string, Buffer>();
  for (const { base, name } of files.filter((file) => file.ext === '.html')) {
    const bytes = await readUserFile(join(folder, base), MAX_ARTIFACT_BYTES).catch((error: unknown) => {
      throw error instanceof KeepbenchError ? new KeepbenchError('control_failed', error.message, error.fix) : error;
    });
    controls.set(name, bytes);
  }
  const original = controls.get(set.base);
  for (const { base, name } of files.filter((file) => file.ext === '.yaml' && !controls.has(file.name))) {
    if (original) controls.set(name, await applyEdit(join(folder, base), set.base, original));
  }
  return controls;
}

/** A control's name among a task's files. */
export function controlFile(name: string): string {
  return `controls/${name}.html`;
}

export function controlNamesIn(files: string[]): string[] {
  return files.flatMap((file) => /^controls\/(.+)\.html$/.exec(file)?.[1] ?? []);
}
