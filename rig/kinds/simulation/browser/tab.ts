import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Page } from 'playwright-core';
import { messageOf } from '../../../records/errors.js';
import { BrowserFault, leftThePage, PageFault, ScriptError } from './faults.js';
import type { Instance } from './launch.js';
import type { Limits } from './limits.js';
import { watch } from './watchdog.js';

const LEFT_THE_PAGE = /context was destroyed|navigated or closed|Cannot find (default execution )?context/i;
const BAD_VALUE = /returned by value|reference chain is too long|Promise was collected/i;
// A request can fail just before the crash that explains it is announced.
const CRASH_NOTICE_MS = 1000;
const CLOSE_MS = 10_000;

export interface EvaluateOptions {
  contextId?: number;
  includeCommandLineAPI?: boolean;
  userGesture?: boolean;
  allowUnsafeEvalBlockedByCSP?: boolean;
}

/** One tab, with every request to it under the watchdog. After its first fault, every request fails with that fault. */
export class Tab {
  private fault: Error | undefined;
  private readonly pending = new Set<(fault: Error) => void>();
  private startupScript: string | undefined;
  private readonly endings: (() => void)[] = [];
  /** Its page may still be using the processor, so it is closed rather than kept for the next. */
  spent = false;
  /** The part of the machine that is its own just now, from 0 to 1. */
  share = (): number => 1;

  private constructor(
    readonly instance: Instance,
    readonly page: Page,
    readonly session: CDPSession,
    /** Also the id of its main frame. */
    readonly id: string,
    /** Set anew for each use of the tab. */
    public limits: Limits,
  ) {
    instance.session.on('Target.targetCrashed', this.onCrash);
    page.on('close', () => this.fail(new BrowserFault('The browser closed.')));
  }

  static async open(instance: Instance, limits: Limits): Promise<Tab> {
    const opening = async (): Promise<Tab> => {
      const page = await instance.context.newPage();
      const session = await instance.context.newCDPSession(page);
      const { targetInfo } = await session.send('Target.getTargetInfo');
      await Promise.all(
        (['Fetch', 'Page', 'Performance', 'Runtime'] as const).map((domain) => session.send(`${domain}.enable`)),
      );
      return new Tab(instance, page, session, targetInfo.targetId, limits);
    };
    const silence = sleep(limits.silentSeconds * 1000, 'no answer', { ref: false });
    const tab = await Promise.race([opening().catch(messageOf), silence]);
    if (typeof tab === 'string') throw new BrowserFault(`The browser could not open a tab: ${tab}`);
    return tab;
  }

  readonly fail = (fault: Error): void => {
    this.fault ??= fault;
    for (const reject of this.pending) reject(this.fault);
  };

  async guard<T>(request: Promise<T>): Promise<T> {
    const stopWatching = watch(this);
    let interrupt = (_fault: Error): void => {};
    try {
      return await new Promise<T>((resolve, reject) => {
        interrupt = reject;
        this.pending.add(interrupt);
        request.then(resolve, async (error) => reject(this.fault ?? (await this.explain(error))));
        if (this.fault) reject(this.fault);
      });
    } finally {
      stopWatching();
      this.pending.delete(interrupt);
    }
  }

  atEndOfUse(end: () => void): void {
    this.endings.push(end);
  }

  endUse(): void {
    for (const end of this.endings.splice(0)) end();
  }

  /** Sets the one script that runs before each document's own, or removes it. */
  async setStartupScript(source: string | undefined): Promise<void> {
    const identifier = this.startupScript;
    this.startupScript = undefined;
    if (identifier) await this.guard(this.session.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }));
    if (source === undefined) return;
    const added = await this.guard(this.session.send('Page.addScriptToEvaluateOnNewDocument', { source }));
    this.startupScript = added.identifier;
  }

  async evaluate<T>(expression: string, options: EvaluateOptions = {}): Promise<T> {
    const { result, exceptionDetails: thrown } = await this.guard(
      this.session.send('Runtime.evaluate', {
        expression,
        awaitPromise: true,
        returnByValue: true,
        allowUnsafeEvalBlockedByCSP: false,
        ...options,
      }),
    );
    if (!thrown)
      return (result.type === 'number' ? Number(result.unserializableValue ?? result.value) : result.value) as T;
    const description = thrown.exception?.description ?? String(thrown.exception?.value ?? thrown.text);
    throw new ScriptError(description.split('\n    at ')[0]?.slice(0, 500));
  }

  /** False when the browser would not close it, and so needs replacing. */
  async close(): Promise<boolean> {
    this.instance.session.off('Target.targetCrashed', this.onCrash);
    const closing = this.page.close().then(
      () => true,
      () => false,
    );
    return Promise.race([closing, sleep(CLOSE_MS, false, { ref: false })]);
  }

  private async explain(error: unknown): Promise<Error> {
    const message = messageOf(error);
    if (BAD_VALUE.test(message)) return new ScriptError('The expression gave no value that JSON can hold.');
    await sleep(CRASH_NOTICE_MS);
    if (LEFT_THE_PAGE.test(message) && this.instance.chromium.isConnected()) {
      return leftThePage();
    }
    return new BrowserFault(`The browser failed: ${message.split('\n')[0]}`);
  }

  private readonly onCrash = ({ targetId, status }: { targetId: string; status: string }): void => {
    if (targetId !== this.id) return;
    if (status === 'oom' || this.instance.memory.endedOneRecently) {
      this.fail(new PageFault('out_of_memory', `Out of memory: the page took over ${this.limits.memoryMegabytes} MB.`));
    } else if (status === 'crashed' || status === 'abnormal') {
      this.fail(new PageFault('crashed', 'The page crashed its tab. Asking for too much memory at once does that.'));
    } else {
      this.fail(new BrowserFault(`The page's process was ended from outside (${status}).`));
    }
  };
}
