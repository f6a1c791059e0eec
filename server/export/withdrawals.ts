import { ARTIFACT_FOLDER, SITE_FOLDER } from '../../rig/publication/archive/addresses.js';
import { blobKeys } from '../../rig/store/blob-forms.js';
import type { Holdings } from '../holdings/holdings.js';
import { blobPath, thumbnailPath } from '../site/paths.js';
import type { OutputFolder } from './output-folder.js';

/** A static host cannot say 410, so the reason lies beside the missing file under this ending. nginx sends it as one. */
export const GONE_SUFFIX = '.gone';

/**
 * Leaves each reason, and removes views and pictures at once. Returns the files of the blobs, which the folder's
 * checkpoint calls for until it is replaced.
 */
export async function writeWithdrawals(
  output: OutputFolder,
  { publication, exhibits }: Holdings,
): Promise<Set<string>> {
  const blobs = new Set<string>();
  for (const [hash, { record }] of publication.withdrawn) {
    const shown = [
      ...((await exhibits.artifact(hash)) ? [`${ARTIFACT_FOLDER}/a/${hash}`] : []),
      ...((await exhibits.hasPicture(hash)) ? [SITE_FOLDER + thumbnailPath(hash)] : []),
    ];
    for (const file of [SITE_FOLDER + blobPath(hash), ...shown]) {
      await output.put(file + GONE_SUFFIX, `This was withdrawn on ${record.date.slice(0, 10)}: ${record.reason}\n`);
    }
    for (const file of shown) output.remove(file);
    for (const key of blobKeys(hash)) blobs.add(`${SITE_FOLDER}/${key}`);
  }
  return blobs;
}
