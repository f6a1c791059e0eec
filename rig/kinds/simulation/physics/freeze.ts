import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { BuildFailure, Message } from 'esbuild-wasm';
import { KeepbenchError, messageOf } from '../../../records/errors.js';
import { bundleWith, prebuiltPath } from './bundle.js';

export const MAX_CHECK_BYTES = 1024 * 1024;

/** The check in a task's controls folder, or null if it has none. */
export function findPhysicsCheck(controlsFolder: string): string | null {
  return ['physics.ts', 'physics.js'].map((name) => join(controlsFolder, name)).find(existsSync) ?? null;
}

function located({ location, text }: Message): string {
  return location ? `${location.file}, line ${location.line}: ${text}` : text;
}

async function bundle(path: string): Promise<string> {
  const prebuilt = await prebuiltPath(path);
  if (existsSync(prebuilt)) return readFile(prebuilt, 'utf8');
  // The WebAssembly build is slower to start, but it has no install script for npm to warn of.
  return (await bundleWith((await import('esbuild-wasm')).build, path)).script;
}

/** The check and all that it imports, as one script whose bytes are the same on every machine. It is not run here. */
export async function bundlePhysicsCheck(path: string): Promise<string> {
  const script = await bundle(path).catch((error: unknown) => {
    if (error instanceof KeepbenchError) throw error;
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
