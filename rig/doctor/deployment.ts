import { CONFIG_PATH } from '../publication/archive/config.js';
import { readSiteConfig } from '../publication/archive/site-config.js';
import { rootOfUrl, webArchive } from '../publication/archive/web.js';
import { KeepbenchError } from '../records/errors.js';
import { examineArtifactOrigin } from './deployment/artifact-origin.js';
import { findSpecimen } from './deployment/find-specimen.js';
import { judgeMode, judgeOrigins } from './deployment/origins.js';
import { examineSiteOrigin } from './deployment/site-origin.js';
import { unreachableFix } from './deployment/visitor.js';
import { type Diagnosis, failed } from './diagnosis.js';

const VIEW_PATH = /^\/a\/([0-9a-f]{64})$/;

/** The address without what could be a secret. */
export function deploymentUrl(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (url && /^https?:$/.test(url.protocol)) return new URL(url.origin + url.pathname);
  const fix = 'Give the address of the site, such as https://bench.example.org, or of one artifact.';
  throw new KeepbenchError('usage', '--url is not an http or https address.', fix);
}

async function* examineSite(root: URL): AsyncGenerator<Diagnosis> {
  const site = webArchive(root);
  try {
    const config = await readSiteConfig(site);
    if (!config) {
      const fix = "Give the site's address, or that of one artifact, which ends in /a/HASH.";
      return yield failed('site', `There is no keepbench site at ${root.href}: ${CONFIG_PATH} is missing.`, fix);
    }
    yield judgeMode(root, config);
    const origins = judgeOrigins(root, config);
    yield origins;
    if (origins.state === 'failed') return;

    const specimen = await findSpecimen(site);
    if (!specimen) {
      const fix = 'Publish a run of simulations, or give --url the address of one artifact.';
      return yield failed('artifact', 'No artifact was found on the site, so its isolation could not be tried.', fix);
    }
    const { origin } = new URL(config.artifactUrl);
    yield* await examineSiteOrigin(root.href.replace(/\/$/, ''), origin, specimen);
    yield* await examineArtifactOrigin(origin, specimen.artifact);
  } finally {
    await site.close();
  }
}

/** Asks a deployment from outside for a real artifact, and judges what arrives. `address` is the site's or an artifact's. */
export async function examineDeployment(address: string): Promise<Diagnosis[]> {
  const url = deploymentUrl(address);
  const artifact = VIEW_PATH.exec(url.pathname)?.[1];
  const diagnoses: Diagnosis[] = [];
  try {
    if (artifact) return await examineArtifactOrigin(url.origin, artifact);
    for await (const diagnosis of examineSite(rootOfUrl(url.href))) diagnoses.push(diagnosis);
  } catch (error) {
    if (!(error instanceof KeepbenchError)) throw error;
    const fix = /certificate/.test(error.message) ? unreachableFix(error.message) : error.fix;
    diagnoses.push(failed('reach', error.message, fix));
  }
  return diagnoses;
}
