import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { BuildFailure, Message, Plugin } from 'esbuild';
import { KeepbenchError, messageOf } from '../../../records/errors.js';
import { readText } from '../../../text-file.js';
import { CHECK_GLOBAL } from './names.js';

export const MAX_CHECK_BYTES = 1024 * 1024;

/** The check in a task's controls folder, or null if it has none. */
export function findPhysicsCheck(controlsFolder: string): string | null {
  return ['physics.ts', 'physics.js'].map((name) => join(controlsFolder, name)).find(existsSync) ?? null;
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

function located({ location, text }: Message): string {
  return location ? `${location.file}, line ${location.line}: ${text}` : text;
}

async function bundle(path: string): Promise<string> {
  const { build } = await import('esbuild');
  const file = realpathSync(path);
  const { outputFiles } = await build({
    entryPoints: [`./${basename(file)}`],
    // The bundle names its sources relative to this folder, and no tsconfig.json above it may alter the output.
    absWorkingDir: dirname(file),
    tsconfigRaw: {},
    bundle: true,
    write: false,
    format: 'iife',
    globalName: CHECK_GLOBAL,
    target: 'es2022',
    logLevel: 'silent',
    plugins: [sources],
  });
  return outputFiles.map((output) => output.text).join('');
}

/** The check and all that it imports, as one script whose bytes are the same on every machine. It is not run here. */
export async function bundlePhysicsCheck(path: string): Promise<string> {
  const script = await bundle(path).catch((error: unknown) => {
    const [problem] = (error as Partial<BuildFailure>).errors ?? [];
    if (problem?.detail instanceof KeepbenchError) throw problem.detail;
    throw new KeepbenchError(
      'bad_suite',
      `The physics check ${path} cannot be bundled: ${problem ? located(problem) : messageOf(error)}`,
      'Correct the file. It runs in a browser, so it cannot import Node modules; see docs/physics.md.',
    );
  });
  if (Buffer.byteLength(script) <= MAX_CHECK_BYTES) return script;
  const message = `The physics check ${path} is over ${MAX_CHECK_BYTES} bytes with its imports.`;
  throw new KeepbenchError('over_limit', message, 'Import less, or compute the data in place of listing it.');
}
