import type { BrowserContext, CDPSession, Browser as Chromium } from 'playwright-core';
import { messageOf } from '../../../records/errors.js';
import { BrowserFault } from './faults.js';
import type { Limits } from './limits.js';
import { MemoryGuard } from './memory-guard.js';
import { VIEWPORT } from './picture.js';

const NO_NETWORK = [
  // Applies to numeric addresses too. What a page may have is handed to it before any lookup.
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

// Software rendering gives the same pixels whatever the graphics card, and WebGL on a machine with none.
const SAME_PIXELS = [
  '--disable-gpu-compositing',
  '--disable-accelerated-2d-canvas',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-partial-raster',
  '--disable-threaded-animation',
  '--disable-checker-imaging',
];

// The browser holds no other site and no cookie, so a new process for each document would only cost time.
// Each tab still has a sandboxed process of its own.
const QUICK_NAVIGATION = [
  '--disable-site-isolation-trials',
  '--disable-features=RenderDocument,PaintHolding,SpareRendererForSitePerProcess,InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,MediaRouter,OptimizationHints',
];

/** One running Chromium. */
export interface Instance {
  chromium: Chromium;
  context: BrowserContext;
  session: CDPSession;
  memory: MemoryGuard;
}

function launchFault(executable: string, error: unknown): BrowserFault {
  const text = messageOf(error);
  const cause = /sandbox(ing)? failed|No usable sandbox/i.test(text)
    ? 'its own sandbox is unavailable. Allow unprivileged user namespaces, or install Chromium from a system package'
    : text.split('\n')[0];
  return new BrowserFault(`Chromium (${executable}) did not start: ${cause}`);
}

/** The browser runs hostile code, so it is not handed the keys in our environment. */
function browserEnvironment(): Record<string, string> {
  const needed = /^(PATH|HOME|USER|TMPDIR|TE?MP|LANG|SystemRoot|(LD|XDG|FONTCONFIG|CHROME|SNAP)_.*|.*APPDATA)$/i;
  return Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value]) => (value && needed.test(name) ? [[name, value]] : [])),
  );
}

export async function launch(executable: string, limits: Limits): Promise<Instance> {
  const { chromium: launcher } = await import('playwright-core');
  let chromium: Chromium | undefined;
  try {
    chromium = await launcher.launch({
      executablePath: executable,
      // Chromium refuses to use its sandbox as root.
      chromiumSandbox: process.getuid?.() !== 0,
      args: [...NO_NETWORK, ...SAME_PIXELS, ...QUICK_NAVIGATION],
      env: browserEnvironment(),
      // The command decides what a signal means. Chromium ends by itself once our end of its pipe closes.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    const context = await chromium.newContext({
      viewport: VIEWPORT,
      locale: 'en-US',
      timezoneId: 'UTC',
      acceptDownloads: false,
    });
    const session = await chromium.newBrowserCDPSession();
    await session.send('Target.setDiscoverTargets', { discover: true });
    return { chromium, context, session, memory: new MemoryGuard(session, limits.memoryMegabytes) };
  } catch (error) {
    await chromium?.close();
    throw launchFault(executable, error);
  }
}

export async function shutDown(instance: Instance): Promise<void> {
  instance.memory.stop();
  await instance.chromium.close();
}
