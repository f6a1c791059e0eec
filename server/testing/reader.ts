import type { Browser } from 'playwright-core';
import { findChromium, NO_BROWSER } from '../../rig/kinds/simulation/browser/find.js';

/** Chromium as a reader has it, except that it can reach nothing but loopback. */
export async function launchReader(): Promise<Browser> {
  const executablePath = await findChromium();
  if (!executablePath) throw new Error(NO_BROWSER);
  const { chromium } = await import('playwright-core');
  return chromium.launch({
    executablePath,
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      '--no-proxy-server',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
      '--no-first-run',
    ],
  });
}
