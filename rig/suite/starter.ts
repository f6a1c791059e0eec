import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { loadKind } from '../kinds/kinds.js';
import { packagePath } from '../package-files.js';
import { KeepbenchError, messageOf } from '../records/errors.js';
import { DEFAULT_KIND, suiteJsonSchema } from './schema.js';

const STARTER = packagePath('rig', 'suite', 'starter');

/** Writes a working one-task suite into `folder`, and returns the paths. It never replaces a file. */
export async function writeStarterSuite(folder: string): Promise<string[]> {
  const files = new Map<string, Buffer | string>();
  for (const entry of await readdir(STARTER, { recursive: true, withFileTypes: true })) {
    const source = join(entry.parentPath, entry.name);
    if (entry.isFile()) files.set(join(folder, relative(STARTER, source)), await readFile(source));
  }
  files.set(join(folder, 'suite.schema.json'), suiteJsonSchema(await loadKind(DEFAULT_KIND)));

  const taken = [...files.keys()].find(existsSync);
  if (taken)
    throw new KeepbenchError('usage', `${taken} already exists, so nothing was written.`, 'Name a new folder.');
  try {
    for (const [path, content] of files) {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, content, { flag: 'wx' });
    }
  } catch (error) {
    throw new KeepbenchError(
      'bad_input',
      `Cannot write to ${folder}: ${messageOf(error)}.`,
      'Name a folder that you can write to.',
    );
  }
  return [...files.keys()];
}
