import { join } from 'node:path';
import type { TestContext } from 'node:test';
import { type CorrectOptions, correctRun } from '../../rig/publication/correct.js';
import { type PublishOptions, publishRun } from '../../rig/publication/publish.js';
import { readPublication } from '../../rig/publication/read-publication.js';
import { retireRun } from '../../rig/publication/retire.js';
import type { Hash } from '../../rig/records/hash.js';
import { memoryBackend } from '../../rig/store/memory.js';
import { Store } from '../../rig/store/store.js';
import { tempFolder } from '../../rig/testing/folders.js';
import { type ServeOptions, type Servers, startServers } from '../serve.js';
import { type SiteFile, siteFiles } from '../site/site-files.js';

export const signingKey = join(tempFolder(), 'key.pem');

export const newStore = (): Store => new Store(memoryBackend());

export async function publish(store: Store, run: Hash, options: PublishOptions = {}): Promise<void> {
  await publishRun(store, run, { signingKey, ...options });
}

export async function correct(store: Store, run: Hash, options: CorrectOptions): Promise<void> {
  await correctRun(store, run, { signingKey, ...options });
}

export async function retire(store: Store, run: Hash, reason = 'A junk run.'): Promise<void> {
  await retireRun(store, run, { signingKey, reason });
}

export interface TestSite extends Servers {
  get(path: string, init?: RequestInit): Promise<Response>;
  /** The body of a 200; anything else throws. */
  text(path: string): Promise<string>;
}

/** Both servers on free ports, until the test ends. */
export async function serveSite(t: TestContext, store: Store, options: ServeOptions = {}): Promise<TestSite> {
  const servers = await startServers(store, { port: 0, artifactPort: 0, ...options });
  t.after(servers.close);
  const get: TestSite['get'] = (path, init) => fetch(`http://127.0.0.1:${servers.port}${path}`, init);
  const text = async (path: string): Promise<string> => {
    const response = await get(path);
    if (response.status !== 200) throw new Error(`${path} gave ${response.status}: ${await response.text()}`);
    return response.text();
  };
  return { ...servers, get, text };
}

/** Every file that an auditor would expect of a public site. */
export async function publicFiles(store: Store, site: TestSite): Promise<SiteFile[]> {
  const files: SiteFile[] = [];
  const config = JSON.parse(await site.text('/site.json'));
  for await (const file of siteFiles(store, await readPublication(store), config)) files.push(file);
  return files;
}
