import asyncHooks, { type AsyncHook } from 'node:async_hooks';
import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { codeOf } from '../records/errors.js';
// Loading it also points the caches at a temporary folder, which must hold for every file.
import { replaceEnvironment } from '../testing/command.js';

// Loading and warming up the same code for each of 200 files costs more than their tests do, and Node 20's runner
// cannot share a process. So a lane is one process that runs file after file, each as a suite.

// The runner follows every promise to learn which suite is declaring a test, which adds a third to the time of ours.
// Its hook is therefore on only while a file is declared. A stray error still fails the lane.
let runnersHook: AsyncHook | undefined;
const { createHook } = asyncHooks;
asyncHooks.createHook = (callbacks) => {
  runnersHook = createHook(callbacks);
  return runnersHook;
};
type Declare = (...args: unknown[]) => unknown;
const DECLARING = ['test', 'describe', 'before', 'after'] as const;
const runner: Record<(typeof DECLARING)[number], Declare> = createRequire(import.meta.url)('node:test');
asyncHooks.createHook = createHook;

const real = { ...runner };
/** While a file is being imported, its declarations wait here for its suite. */
let held: (() => unknown)[] | null = null;
for (const name of DECLARING) {
  const declare: Declare = (...args) => (held ? held.push(() => real[name](...args)) : real[name](...args));
  runner[name] = Object.assign(declare, real[name]);
}

async function declarationsOf(address: string): Promise<(() => unknown)[]> {
  const declarations: (() => unknown)[] = [];
  held = declarations;
  try {
    await import(address);
    if (declarations.length === 0) throw new Error('It declares no test.');
  } catch (error) {
    declarations.push(() => real.test('the file loads', () => Promise.reject(error)));
  }
  held = null;
  return declarations;
}

async function runFile(name: string, address: string): Promise<void> {
  const environment = { ...process.env };
  const declarations = await declarationsOf(address);
  await new Promise<void>((ended) => {
    runnersHook?.enable();
    real.describe(name, () => {
      // First, as a hook that throws skips those after it.
      real.after(() => void setImmediate(ended));
      for (const declare of declarations) declare();
    });
    runnersHook?.disable();
  });
  replaceEnvironment(environment);
}

function claimed(folder: string, index: number): boolean {
  try {
    mkdirSync(join(folder, String(index)));
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}

/** Runs each file that no other lane has claimed in `folder`. `files` has their addresses by their names. */
export async function runLane(files: Record<string, string>, folder: string): Promise<void> {
  for (const [index, file] of Object.entries(files).entries()) if (claimed(folder, index)) await runFile(...file);
}
