import type { BrowserContext, CDPSession, Browser as Chromium } from 'playwright-core';
import { messageOf } from '../../../records/errors.js';
import { BrowserFault } from './faults.js';
import type { Limits } from './limits.js';
import { MemoryGuard } from './memory-guard.js';
import { VIEWPORT } from './picture.js';
import { type Program, startProgram } from './program.js';

/** One running Chromium. */
export interface Instance {
  program: Program;
  chromium: Chromium;
  context: BrowserContext;
  session: CDPSession;
  memory: MemoryGuard;
}

function launchFault(executable: string, error: unknown, complaint = ''): BrowserFault {
  const cause = /sandbox(ing)? failed|No usable sandbox/i.test(complaint)
    ? 'its own sandbox is unavailable. Allow unprivileged user namespaces, or install Chromium from a system package'
    : complaint.trim().split('\n').at(-1) || messageOf(error).split('\n')[0];
  return new BrowserFault(`Chromium (${executable}) did not start: ${cause}`);
}

export async function launch(executable: string, limits: Limits): Promise<Instance> {
  let program: Program | undefined;
  try {
    program = await startProgram(executable);
    // Loading this takes as long as the browser takes to start, so they do it side by side.
    const playwright = await import('playwright-core');
    const chromium = await playwright.chromium.connectOverCDP(program.transport, {
      artifactsDir: program.profile,
      timeout: limits.silentSeconds * 1000,
    });
    const context = await chromium.newContext({
      viewport: VIEWPORT,
      locale: 'en-US',
      timezoneId: 'UTC',
      acceptDownloads: false,
    });
    const session = await chromium.newBrowserCDPSession();
    await session.send('Target.setDiscoverTargets', { discover: true });
    return { program, chromium, context, session, memory: new MemoryGuard(session, limits.memoryMegabytes) };
  } catch (error) {
    await program?.end();
    throw launchFault(executable, error, program?.complaint());
  }
}

export async function shutDown({ memory, program, chromium }: Instance): Promise<void> {
  memory.stop();
  await program.end();
  await chromium.close();
}
