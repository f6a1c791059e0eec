import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { IS_BUILT, packagePath } from '../../package-files.js';

/** Each installed dependency's manifest, which has its exact version. */
function dependencyManifests(manifest: string): string[] {
  const { resolve } = createRequire(manifest);
  return Object.keys(JSON.parse(readFileSync(manifest, 'utf8')).dependencies ?? {}).flatMap(
    (name) => (resolve.paths(name) ?? []).map((folder) => join(folder, name, 'package.json')).find(existsSync) ?? [],
  );
}

function codeUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === 'types' ? [] : codeUnder(path);
    return /(?<!\.test)\.[jt]s$/.test(entry.name) ? [path] : [];
  });
}

/**
 * A digest of the code that runs, as a version's name does not tell two builds apart. Null if a file is newer than
 * this process, which may then be running what it held before.
 */
export function buildDigest(root: string = packagePath(), startedAt: number = performance.timeOrigin): string | null {
  const manifest = join(root, 'package.json');
  const folders = (IS_BUILT ? ['dist'] : ['rig', 'dist/browser']).map((folder) => join(root, folder));
  const digest = createHash('sha256');
  try {
    for (const path of [manifest, ...dependencyManifests(manifest), ...folders.flatMap(codeUnder).sort()]) {
      const bytes = readFileSync(path);
      if (statSync(path).ctimeMs > startedAt) return null;
      digest.update(`${path} ${bytes.length}\n`).update(bytes);
    }
    return digest.digest('hex');
  } catch {
    return null;
  }
}
