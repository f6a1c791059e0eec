import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

// This module runs from the source tree and from a bundle, at different depths.
function findRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) || dirname(folder) === folder ? folder : findRoot(dirname(folder));
}

const root = findRoot(dirname(fileURLToPath(import.meta.url)));

/** The path of a file that ships with the package. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}

/** False when the TypeScript source is run directly, beside a `dist` that may be stale. */
export const IS_BUILT: boolean = import.meta.url.endsWith('.js');

export const VERSION: string = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;

const assets = new Map<string, string>();

/** The bundle of a browser entry point: `clock.js` comes from `clock.browser.ts`, `site.css` from `site.browser.css`. */
export function browserAsset(name: string): string {
  const text = assets.get(name) ?? readFileSync(packagePath('dist', 'browser', name), 'utf8');
  assets.set(name, text);
  return text;
}
