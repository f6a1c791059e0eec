import { type Dirent, readdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { ARTIFACT_FOLDER, SITE_FOLDER } from '../../rig/publication/archive/addresses.js';
import { codeOf } from '../../rig/records/errors.js';
import { ROUTES } from '../site/routes.js';
import type { OutputFolder } from './output-folder.js';

/** What lay in an export's own folders before it began. */
export interface Survey {
  root: string;
  files: string[];
  emptyFolders: string[];
}

/** Anything else, such as a `CNAME` or `.git`, is the user's and stays. */
function ownFolders(): string[] {
  const ofRoutes = ROUTES.flatMap(({ path }) => /^\/[a-z-]+(?=\/)/.exec(path)?.[0] ?? []);
  const site = [...new Set(['/blobs', ...ofRoutes])].map((folder) => SITE_FOLDER + folder);
  return [...site, `${ARTIFACT_FOLDER}/a`, `${ARTIFACT_FOLDER}/lib`];
}

export function entriesOf(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true });
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return [];
    throw error;
  }
}

/** A link to a folder is removed at once, or the export would write through it. */
export function surveyFolder(root: string): Survey {
  const survey: Survey = { root, files: [], emptyFolders: [] };
  const visit = (folder: string): void => {
    const entries = entriesOf(`${root}/${folder}`);
    if (entries.length === 0) survey.emptyFolders.push(folder);
    for (const entry of entries) {
      const file = `${folder}/${entry.name}`;
      if (entry.isDirectory()) visit(file);
      else if (entry.isSymbolicLink() && leadsToFolder(`${root}/${file}`)) {
        rmSync(`${root}/${file}`);
        survey.emptyFolders.push(folder);
      } else survey.files.push(file);
    }
  };
  for (const folder of ownFolders()) visit(folder);
  return survey;
}

function leadsToFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return true;
  }
}

function removeIfEmpty(root: string, folder: string): void {
  try {
    for (let each = folder; each.includes('/'); each = dirname(each)) rmdirSync(`${root}/${each}`);
  } catch {
    // It holds something.
  }
}

/** Removes the files that were found and are neither this export's nor spared, and the folders that this empties. */
export function sweep({ root, files, emptyFolders }: Survey, output: OutputFolder, spared: ReadonlySet<string>): void {
  const strays = files.filter((file) => !output.holds(file) && !spared.has(file));
  for (const file of strays) output.remove(file);
  for (const folder of new Set([...emptyFolders, ...strays.map(dirname)])) removeIfEmpty(root, folder);
}
