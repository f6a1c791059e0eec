import pLimit from 'p-limit';
import type { View } from '../view/view.js';
import { ArtifactPage, type VisitOptions } from './artifact-page.js';
import { BrowserFault, PageFault, StaleTab, TooSlow } from './faults.js';
import { extended, LIMITS, type Limits } from './limits.js';
import { showBlank } from './origin.js';
import type { Tab } from './tab.js';
import { TabPool } from './tab-pool.js';
import { PAGES_AT_ONCE, shareAmong } from './turns.js';
import { countdown } from './watchdog.js';

export type { ArtifactPage, VisitOptions };

/** A blank page with no network, for running code that came from a store. */
export interface Sandbox {
  evaluate<T = unknown>(expression: string): Promise<T>;
}

const ATTEMPTS = 3;

/** A crash may be the machine's doing, so it is held against a page only when it happens again. */
function needsConfirming(error: unknown): boolean {
  return error instanceof PageFault && error.reason !== 'endless_loop';
}

function browserIsUnsound(error: unknown): boolean {
  return error instanceof BrowserFault && !(error instanceof TooSlow || error instanceof StaleTab);
}

/** Chromium, started when first needed and again after it fails. A callback is run anew when its visit is retried. */
export class Browser {
  private readonly tabs: TabPool;
  private readonly inTurn = pLimit(PAGES_AT_ONCE);

  constructor(
    readonly executable: string,
    private readonly limits: Limits,
  ) {
    this.tabs = new TabPool(executable, limits);
  }

  visit<T>(view: View, options: VisitOptions, use: (page: ArtifactPage) => Promise<T>): Promise<T> {
    const limits = extended(this.limits, options.extraSeconds ?? 0);
    return this.inTurn(() => this.withRetries(async (tab) => use(await ArtifactPage.load(tab, view, options)), limits));
  }

  /** Takes no turn, so it can be used during a visit and around one. */
  sandbox<T>(use: (sandbox: Sandbox) => Promise<T>): Promise<T> {
    return this.withRetries(async (tab) => {
      await showBlank(tab);
      return use({ evaluate: (expression) => tab.evaluate(expression, { allowUnsafeEvalBlockedByCSP: true }) });
    });
  }

  /** Starts Chromium if need be, and throws `BrowserFault` if it cannot. */
  async version(): Promise<string> {
    return (await this.tabs.running()).chromium.version();
  }

  async processId(): Promise<number> {
    const { processInfo } = await (await this.tabs.running()).session.send('SystemInfo.getProcessInfo');
    return processInfo.find(({ type }) => type === 'browser')?.id ?? 0;
  }

  close(): Promise<void> {
    return this.tabs.close();
  }

  private async withRetries<T>(use: (tab: Tab) => Promise<T>, limits = this.limits): Promise<T> {
    let suspected = false;
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.inTab(use, attempt > 1, limits);
      } catch (error) {
        if (needsConfirming(error) && !suspected) suspected = true;
        else if (!(browserIsUnsound(error) || error instanceof StaleTab) || attempt >= ATTEMPTS) throw error;
      }
    }
  }

  private async inTab<T>(use: (tab: Tab) => Promise<T>, fresh: boolean, limits: Limits): Promise<T> {
    const { visitSeconds } = limits;
    const tab = await this.tabs.take(fresh);
    tab.limits = limits;
    tab.share = () => shareAmong(this.inTurn.activeCount);
    const tooSlow = new TooSlow(`The page did not finish its frames in ${visitSeconds} s on this machine.`);
    const stopCounting = countdown(visitSeconds, tab.share, () => tab.fail(tooSlow));
    try {
      const result = await use(tab).finally(() => tab.endUse());
      await this.tabs.giveBack(tab);
      return result;
    } catch (error) {
      await this.tabs.discard(tab, browserIsUnsound(error));
      throw error;
    } finally {
      stopCounting();
    }
  }
}

export function openBrowser(executable: string, limits: Partial<Limits> = {}): Browser {
  return new Browser(executable, { ...LIMITS, ...limits });
}
