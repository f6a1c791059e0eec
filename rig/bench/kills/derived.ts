// What is made from a store: after any kill, the next command must give what one gives that starts from nothing.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { firstAudit, problemsOf } from '../../audit/testing/owner.js';
import { LOG_PATHS } from '../../publication/log/log.js';
import { readPublication } from '../../publication/read-publication.js';
import { sha256 } from '../../records/hash.js';
import { filesUnder, tempFolder } from '../../testing/folders.js';
import { addRun, nextAddition } from './publishing.js';
import type { Scene, Victim } from './scene.js';

const INDEXED_RUNS = 6;

const digestOf = (folder: string): string[] =>
  filesUnder(folder)
    .map(({ path, bytes }) => `${relative(folder, path)} ${sha256(bytes)}`)
    .sort();

/** `export`, into an empty folder and over an earlier one. */
export async function exportVictim(scene: Scene): Promise<Victim> {
  const folder = join(scene.root, 'export');
  const site = join(folder, 'site');
  const isCurrent = async (): Promise<boolean> => {
    const [path, { logFiles }] = [join(site, LOG_PATHS.checkpoint), await readPublication(await scene.open())];
    return existsSync(path) && String(readFileSync(path)) === String(logFiles.get(LOG_PATHS.checkpoint));
  };
  return {
    watched: [folder, join(folder, '.unfinished'), site, join(site, 'blobs/sha256')],
    alwaysHasWork: true,
    async next() {
      if (!existsSync(folder) || (await isCurrent()) || scene.random.next() < 0.3)
        await (await nextAddition(scene)).sign();
      return ['export', folder];
    },
    async wasCutShort() {
      if (!(await isCurrent())) return true;
      // Readers believe the checkpoint, so it comes last.
      assert.deepEqual(problemsOf(await firstAudit(folder)), []);
      return existsSync(join(folder, '.unfinished'));
    },
    async settle() {
      const fresh = tempFolder();
      await Promise.all([scene.output(['export', folder]), scene.output(['export', fresh], tempFolder())]);
      assert.deepEqual(digestOf(folder), digestOf(fresh), 'the export differs from a fresh one');
      rmSync(fresh, { recursive: true });
    },
  };
}

/** `ls` and `board`, making an index and bringing one up to date. */
export async function indexVictim(scene: Scene): Promise<Victim> {
  const folder = join(scene.cache, 'index');
  const reader = (): string[] => [scene.random.pick(['ls', 'board']), '--json'];
  for (let run = 0; run < INDEXED_RUNS; run++) await addRun(scene);
  return {
    watched: [folder],
    alwaysHasWork: true,
    async next() {
      if (scene.random.next() < 0.5) rmSync(folder, { recursive: true, force: true });
      else await addRun(scene, 1);
      return reader();
    },
    wasCutShort: async (stdout) => stdout === '',
    async settle() {
      const args = reader();
      const [kept, fresh] = await Promise.all([scene.output(args), scene.output(args, tempFolder())]);
      assert.equal(kept, fresh, 'the index differs from a fresh one');
    },
  };
}
