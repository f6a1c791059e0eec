import { ARTIFACT_FOLDER, SITE_FOLDER } from '../../rig/publication/archive/addresses.js';
import { CONFIG_PATH, type SiteConfig } from '../../rig/publication/archive/config.js';
import { LOG_PATHS } from '../../rig/publication/log/log.js';
import { keepLineEndings } from '../../rig/store/line-endings.js';
import type { Store } from '../../rig/store/store.js';
import type { Holdings } from '../holdings/holdings.js';
import { renderFile } from '../site/site-files.js';
import { writeFirstBundles } from './bundles.js';
import { refuseOtherLog } from './earlier-export.js';
import { writeBlobs, writeViews } from './evidence.js';
import { artifactHeadersFile } from './host-headers.js';
import type { OutputFolder } from './output-folder.js';
import { writePages } from './pages.js';
import type { Parts, Put } from './parts.js';
import { surveyFolder, sweep } from './survey.js';
import { writeTables } from './tables.js';
import { writeWithdrawals } from './withdrawals.js';

export interface ExportJob {
  root: string;
  store: Store;
  holdings: Holdings;
  config: SiteConfig;
  output: OutputFolder;
  parts: Parts;
}

/**
 * The old checkpoint calls for the withdrawn blobs, and the new one forbids them. So for the moment that it takes to
 * delete them there is neither, and a kill leaves no checkpoint that says what is not so.
 */
async function writeLog({ root, holdings: { publication }, output }: ExportJob, withdrawn: Set<string>): Promise<void> {
  // The lock holds on one machine only. Another's export must at least not be undone in silence.
  refuseOtherLog(root, publication);
  const due = [...withdrawn].filter((file) => !output.holds(file) && output.has(file));
  if (due.length > 0) output.remove(`${SITE_FOLDER}/${LOG_PATHS.checkpoint}`);
  for (const file of due) output.remove(file);
  for (const [file, bytes] of publication.logFiles) await output.put(`${SITE_FOLDER}/${file}`, bytes);
}

/** What is pointed to is written before what points to it, and the checkpoint last, so the folder can be served meanwhile. */
export async function writeArchive(job: ExportJob): Promise<void> {
  const { root, store, holdings, config, output, parts } = job;
  const put: Put = (file, content) => output.put(file, content);
  const survey = surveyFolder(root);
  // First, because it marks the folder as an export: one that is interrupted can then be finished.
  await put(SITE_FOLDER + CONFIG_PATH, (await renderFile(holdings, config, { path: CONFIG_PATH })).content);
  await put(`${ARTIFACT_FOLDER}/_headers`, artifactHeadersFile());
  for (const origin of [SITE_FOLDER, ARTIFACT_FOLDER]) keepLineEndings(`${root}/${origin}`);
  const withdrawn = await writeWithdrawals(output, holdings);
  await writeBlobs(parts, holdings, put);
  await writeViews(parts, holdings);
  await writeFirstBundles(parts, store, holdings);
  await writeTables(holdings, put);
  await writePages(parts, holdings, config, put);
  sweep(survey, output, withdrawn);
  await writeLog(job, withdrawn);
}
