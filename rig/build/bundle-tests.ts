import { mkdirSync, mkdtempSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type Plugin } from 'esbuild';
import { packagePath } from '../package-files.js';

const LANE = 'rig/build/test-lane.ts';

/** Tests find their fixtures beside their source. */
const keepOwnAddress: Plugin = {
  name: 'keep own address',
  setup({ onLoad }) {
    onLoad({ filter: /\.tsx?$/ }, async ({ path }) => ({
      loader: 'default',
      contents: (await readFile(path, 'utf8')).replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path))),
    }));
  },
};

export interface BundledTests {
  /** To be removed after use. */
  folder: string;
  lane: URL;
  /** The address of each file's bundle, by its name. */
  files: Record<string, URL>;
}

/** Bundled code takes a quarter less time than under tsx, which names every closure as it is made. */
export async function bundleTests(files: string[]): Promise<BundledTests> {
  // Inside the project, where its packages resolve.
  const cache = packagePath('node_modules', '.cache');
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, 'tests-'));
  await build({
    entryPoints: [LANE, ...files],
    outbase: '.',
    outdir: folder,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    sourcemap: true,
    sourcesContent: false,
    plugins: [keepOwnAddress],
    logLevel: 'warning',
  });
  const bundleOf = (file: string): URL => pathToFileURL(join(folder, file.replace(/\.ts$/, '.mjs')));
  return { folder, lane: bundleOf(LANE), files: Object.fromEntries(files.map((file) => [file, bundleOf(file)])) };
}
