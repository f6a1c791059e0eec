import { join } from 'node:path';
import * as z from 'zod';
import { KeepbenchError } from '../../records/errors.js';
import { HASH_PATTERN, type Hash, sha256 } from '../../records/hash.js';
import { readText, readUserFile } from '../../user-files/text-file.js';
import type { FreezeContext, FrozenTask } from '../kind.js';
import { FILES, rubricSchema } from './problem.js';
import { PROJECT_FILE, parseProject } from './project.js';
import { MAX_SHOWN_BYTES, promptFor } from './prompt.js';
import { unpackTree } from './tree/pack.js';
import { isBinary, MAX_TREE_BYTES, type Tree } from './tree/tree.js';

/** The folder of a suite that holds its pinned files, each named by its hash. */
export const FROZEN_FOLDER = 'frozen';

const pin = z.string().regex(HASH_PATTERN, `give the SHA-256 of a file in ${FROZEN_FOLDER}/`);

export const fields = z.strictObject({
  commit: rubricSchema.shape.commit.describe('The commit that the task was made from.'),
  instruction: z.string().min(1).describe('The file that says what to change.'),
  show: z.array(z.string().min(1)).describe('The files of the parent commit that a model is given.'),
  project: z.string().min(1).optional().describe(`The file with the commands. ${PROJECT_FILE} by default.`),
  frozen: z.strictObject({
    before: pin.describe("The parent commit's files, as a tar file."),
    tests: pin.describe("The commit's changes to tests and their configuration, as a diff."),
    solution: pin.describe('The rest of the commit, as a diff.'),
    manifests: pin.optional().describe('What dependencies are installed from, as a tar file.'),
  }),
});
export type Fields = z.infer<typeof fields>;

export function frozenPath(part: keyof Fields['frozen'], hash: Hash): string {
  return join(FROZEN_FOLDER, `${hash}${FILES[part].replace(/^\w+/, '')}`);
}

async function readPinned(folder: string, part: keyof Fields['frozen'], hash: Hash): Promise<Buffer> {
  const path = join(folder, frozenPath(part, hash));
  const bytes = await readUserFile(path, 2 * MAX_TREE_BYTES);
  if (sha256(bytes) === hash) return bytes;
  throw new KeepbenchError(
    'bad_suite',
    `${path} has changed since it was frozen.`,
    'Restore it, or harvest again. If git converted its line endings, keep the .gitattributes that harvest wrote.',
  );
}

function checkShown(before: Tree, show: string[]): void {
  const files = show.map((path) => {
    const file = before.get(path);
    if (file && file.kind !== 'link' && !isBinary(file)) return file;
    throw new KeepbenchError('bad_suite', `the parent commit has no text file ${path}.`, 'Take it out of `show`.');
  });
  if (files.reduce((sum, { bytes }) => sum + bytes.length, 0) <= MAX_SHOWN_BYTES) return;
  throw new KeepbenchError('bad_suite', `the files to show are over ${MAX_SHOWN_BYTES} bytes.`, 'Show fewer.');
}

export async function freeze(task: Fields, { folder, store }: FreezeContext): Promise<FrozenTask> {
  const projectPath = join(folder, task.project ?? PROJECT_FILE);
  const project = parseProject(await readText(projectPath), projectPath);
  const instruction = (await readText(join(folder, task.instruction))).trim();
  if (!instruction) throw new KeepbenchError('bad_suite', `${task.instruction} is empty.`, 'Say what to change.');

  const archive = await readPinned(folder, 'before', task.frozen.before);
  const before = await unpackTree(archive);
  checkShown(before, task.show);
  const files: Record<string, Hash> = {
    [FILES.before]: await store.putBlob(archive),
    [FILES.instruction]: await store.putBlob(instruction),
  };
  for (const part of ['tests', 'solution', 'manifests'] as const) {
    const hash = task.frozen[part];
    if (hash) files[FILES[part]] = await store.putBlob(await readPinned(folder, part, hash));
  }
  const rubric = JSON.parse(JSON.stringify({ project, commit: task.commit, show: task.show }));
  return { prompt: promptFor(instruction, before, task.show), rubric, files };
}
