import asyncHooks, { type AsyncHook } from 'node:async_hooks';
import { createRequire } from 'node:module';
import { runInThisContext } from 'node:vm';
// Loading it also points the caches at a temporary folder, which must hold for every file.
import { replaceEnvironment } from '../testing/command.js';
import { claimFile, markEnded } from './test-claims.js';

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
const DECLARING = ['test', 'describe', 'before', 'after', 'beforeEach', 'afterEach'] as const;
const runner: Record<(typeof DECLARING)[number], Declare> = createRequire(import.meta.url)('node:test');
asyncHooks.createHook = createHook;

/** The runner says that a test is at the place that called it, so the call is made as if from the caller of `wrapper`. */
function fromCallerOf(wrapper: Declare): (declare: Declare, args: unknown[]) => unknown {
  const { prepareStackTrace } = Error;
  const trace: { stack?: NodeJS.CallSite[] } = {};
  Error.prepareStackTrace = (_, sites) => sites;
  Error.captureStackTrace(trace, wrapper);
  const site = trace.stack?.[0];
  Error.prepareStackTrace = prepareStackTrace;
  const indent = ' '.repeat((site?.getColumnNumber() ?? 1) - 1);
  const place = { filename: site?.getFileName() ?? '', lineOffset: (site?.getLineNumber() ?? 1) - 2 };
  return runInThisContext(`(declare, args) =>\n${indent}declare(...args)`, place);
}

const real = { ...runner };
/** While a file is being imported, its declarations wait here for its suite. */
let held: (() => unknown)[] | null = null;
for (const name of DECLARING) {
  const declare: Declare = (...args) => {
    const call = fromCallerOf(declare);
    return held ? held.push(() => call(real[name], args)) : call(real[name], args);
  };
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

const LASTING = /TCP|Process|Timeout|MessagePort/;

/** Runs each file that no other lane has claimed in `folder`. `files` has their addresses by their names. */
export async function runLane(files: Record<string, string>, folder: string, graceMs: number = 30_000): Promise<void> {
  const openCount = (): number => process.getActiveResourcesInfo().filter((kind) => LASTING.test(kind)).length;
  const suspects: string[] = [];
  for (const [index, [name, address]] of Object.entries(files).entries()) {
    if (!claimFile(folder, index)) continue;
    const openBefore = openCount();
    await runFile(name, address);
    markEnded(folder, index);
    if (openCount() > openBefore) suspects.push(name);
  }
  setTimeout(() => {
    console.error(`A test left a server, process or timer running. Look in: ${suspects.join(', ')}`);
    process.exit(1);
  }, graceMs).unref();
}
