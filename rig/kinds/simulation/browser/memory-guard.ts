import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import type { CDPSession } from 'playwright-core';

const INTERVAL_MS = 250;
const RECENT_MS = 10_000;

async function residentMegabytes(pid: number): Promise<number> {
  const kilobytes =
    process.platform === 'linux'
      ? /^VmRSS:\s*(\d+)/m.exec(await readFile(`/proc/${pid}/status`, 'utf8'))?.[1]
      : (await promisify(execFile)('ps', ['-o', 'rss=', '-p', String(pid)])).stdout;
  return Number(kilobytes) / 1024;
}

/** Ends any page of one browser that outgrows the limit. V8's own limit misses typed arrays, canvases and the DOM. */
export class MemoryGuard {
  private readonly timer = setInterval(() => void this.inspect(), INTERVAL_MS).unref();
  private inspecting = false;
  private lastEnded = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly browserSession: CDPSession,
    private readonly limitMegabytes: number,
  ) {}

  get endedOneRecently(): boolean {
    return performance.now() - this.lastEnded < RECENT_MS;
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private async inspect(): Promise<void> {
    if (this.inspecting) return;
    this.inspecting = true;
    const listing = await this.browserSession.send('SystemInfo.getProcessInfo').catch(() => null);
    const renderers = listing?.processInfo.filter(({ type, id }) => type === 'renderer' && id > 0) ?? [];
    // A process may be gone by the time it is looked at.
    await Promise.allSettled(renderers.map(({ id }) => this.endIfTooLarge(id)));
    this.inspecting = false;
  }

  private async endIfTooLarge(pid: number): Promise<void> {
    if ((await residentMegabytes(pid)) > this.limitMegabytes) {
      this.lastEnded = performance.now();
      process.kill(pid, 'SIGKILL');
    }
  }
}
