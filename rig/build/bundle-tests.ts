import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type Plugin } from 'esbuild';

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
  lane: URL;
  /** The address of each file's bundle, by its name. */
  files: Record<string, URL>;
}

/** Bundled code takes a quarter less time than under tsx, which names every closure as it is made. */
export async function bundleTests(files: string[], folder: string): Promise<BundledTests> {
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
  return { lane: bundleOf(LANE), files: Object.fromEntries(files.map((file) => [file, bundleOf(file)])) };
}
