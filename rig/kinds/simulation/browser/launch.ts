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

const LINES_QUOTED = 4;

function causeOf(error: unknown, complaint: string): string {
  if (/sandbox(ing)? failed|No usable sandbox/i.test(complaint)) {
    return 'its own sandbox is unavailable. Allow unprivileged user namespaces, or install Chromium from a system package.';
  }
  const lines = complaint.split('\n').flatMap((line) => line.trim() || []);
  // A crash gives its reason first, and then a long trace.
  const said = lines.find((line) => line.includes(':FATAL:')) ?? lines.slice(-LINES_QUOTED).join(' ');
  const [failure = ''] = messageOf(error).split('\n');
  const ending = /closed/i.test(failure) ? 'it ended.' : failure.replace(/\.?$/, '.');
  return said ? `${ending} It said: "${said}"` : ending;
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
    throw new BrowserFault(`Chromium (${executable}) did not start: ${causeOf(error, program?.complaint() ?? '')}`);
  }
}

export async function shutDown({ memory, program, chromium }: Instance): Promise<void> {
  memory.stop();
  await program.end();
  await chromium.close();
}
