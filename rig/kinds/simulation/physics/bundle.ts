import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { build as Build, Plugin } from 'esbuild-wasm';
import { packagePath } from '../../../package-files.js';
import { sha256 } from '../../../records/hash.js';
import { readText } from '../../../user-files/text-file.js';
import { CHECK_GLOBAL } from './names.js';

export const PREBUILT_CHECKS = packagePath('dist', 'checks');

/** Where the build leaves the bundle of a check that imports nothing. Any edit of the check changes the path. */
export async function prebuiltPath(path: string): Promise<string> {
  return join(PREBUILT_CHECKS, `${sha256(`${basename(path)}\n${await readText(path)}`)}.js`);
}

const sources: Plugin = {
  name: 'physics-check',
  setup(build) {
    build.onResolve({ filter: /^keepbench$/ }, () => ({
      errors: [{ text: 'only types can be imported from keepbench; write "import type"' }],
    }));
    build.onLoad({ filter: /\.[cm]?[jt]s$/ }, async ({ path }) => ({
      contents: await readText(path),
      loader: path.endsWith('ts') ? 'ts' : 'js',
    }));
  },
};

/** `build` is esbuild's, native or WebAssembly: one version of either gives the same bytes. */
export async function bundleWith(
  build: typeof Build,
  path: string,
): Promise<{ script: string; importsNothing: boolean }> {
  const file = realpathSync(path);
  const { outputFiles, metafile } = await build({
    entryPoints: [`./${basename(file)}`],
    // The bundle names its sources relative to this folder, and no tsconfig.json above it may alter the output.
    absWorkingDir: dirname(file),
    tsconfigRaw: {},
    bundle: true,
    write: false,
    metafile: true,
    format: 'iife',
    globalName: CHECK_GLOBAL,
    target: 'es2022',
    logLevel: 'silent',
    plugins: [sources],
  });
  return {
    script: outputFiles.map((output) => output.text).join(''),
    importsNothing: Object.keys(metafile.inputs).length === 1,
  };
}
