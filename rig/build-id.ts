import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { IS_BUILT, packagePath } from './package-files.js';

const CODE = /(?<!\.test|\.d)\.(tsx?|js|css)$/;

function codeIn(folder: string, recursive: boolean): string[] {
  const names = readdirSync(packagePath(folder), { recursive, encoding: 'utf8' });
  return names.filter((name) => CODE.test(name)).map((name) => join(folder, name));
}

/** The bundler names each chunk by its content, so the entry points, which hold those names, stand for all of them. */
function ownFiles(): string[] {
  const program = IS_BUILT ? codeIn('dist', false) : [...codeIn('rig', true), ...codeIn('server', true)];
  return [...program, ...codeIn(join('dist', 'browser'), false)].sort().map((file) => packagePath(file));
}

/** Most dependencies are given as a range, so what is installed may differ under one `package.json`. */
function installedManifests(): string[] {
  const manifest = packagePath('package.json');
  const folders = createRequire(manifest).resolve.paths('any-package') ?? [];
  const names = Object.keys(JSON.parse(readFileSync(manifest, 'utf8')).dependencies);
  const find = (name: string): string[] | string =>
    folders.map((folder) => join(folder, name, 'package.json')).find((path) => existsSync(path)) ?? [];
  return [manifest, ...names.flatMap(find)];
}

let id: string | undefined;

/** Changes with any of the code that runs, even within one version. What another build left in a cache is not used. */
export function buildId(): string {
  if (id) return id;
  const hash = createHash('sha256').update(JSON.stringify(process.versions));
  for (const path of [...ownFiles(), ...installedManifests()]) hash.update(readFileSync(path)).update('\0');
  id = hash.digest('hex');
  return id;
}
