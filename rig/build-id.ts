import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { IS_BUILT, packagePath } from './package-files.js';

const CODE = /(?<!\.test|\.d)\.(tsx?|js|css)$/;

function codeIn(folder: string, recursive: boolean): string[] {
  const names = readdirSync(folder, { recursive, encoding: 'utf8' });
  return names.filter((name) => CODE.test(name)).map((name) => join(folder, name));
}

/** The bundler names each chunk by its content, so the entry points, which hold those names, stand for all of them. */
function ownFiles(root: string): string[] {
  const program = (IS_BUILT ? ['dist'] : ['rig', 'server']).flatMap((name) => codeIn(join(root, name), !IS_BUILT));
  return [...program, ...codeIn(join(root, 'dist', 'browser'), false)].sort();
}

/** Most dependencies are given as a range, so what is installed may differ under one `package.json`. */
function installedManifests(root: string): string[] {
  const manifest = join(root, 'package.json');
  const folders = createRequire(manifest).resolve.paths('any-package') ?? [];
  const names = Object.keys(JSON.parse(readFileSync(manifest, 'utf8')).dependencies);
  const find = (name: string): string[] | string =>
    folders.map((folder) => join(folder, name, 'package.json')).find((path) => existsSync(path)) ?? [];
  return [manifest, ...names.flatMap(find)];
}

interface Build {
  id: string;
  /** When the last of its files was written. */
  writtenAt: number;
}

export function readBuild(root: string): Build {
  const hash = createHash('sha256').update(JSON.stringify(process.versions));
  let writtenAt = 0;
  for (const path of [...ownFiles(root), ...installedManifests(root)]) {
    hash.update(readFileSync(path)).update('\0');
    writtenAt = Math.max(writtenAt, statSync(path).ctimeMs);
  }
  return { id: hash.digest('hex'), writtenAt };
}

let build: Build | undefined;

function thisBuild(): Build {
  build ??= readBuild(packagePath());
  return build;
}

/** Changes with any of the code that runs, even within one version. What another build left in a cache is not used. */
export function buildId(): string {
  return thisBuild().id;
}

/** Null if a file is newer than this process, which may then be running what it held before. */
export function certainBuildId(startedAt: number = performance.timeOrigin): string | null {
  return thisBuild().writtenAt <= startedAt ? buildId() : null;
}
