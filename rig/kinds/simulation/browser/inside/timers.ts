import type { VirtualTime } from './time.js';

interface Timer {
  id: number;
  due: number;
  /** Null for a timer that fires once. */
  period: number | null;
  depth: number;
  run: () => void;
}

// As in browsers, a long chain of timers is slowed down. Without this, one frame could hold endlessly many.
const FREE_DEPTH = 5;
const SLOWED_MS = 4;
const MICROTASK_TURNS = 4;

const report = reportError.bind(globalThis);

/** Runs one of the page's callbacks as the browser would: errors are reported, and promises get to continue. */
async function runCallback(callback: () => void): Promise<void> {
  try {
    callback();
  } catch (error) {
    report(error);
  }
  for (let turn = 0; turn < MICROTASK_TURNS; turn++) await undefined;
}

/** Timers and animation frames, which fire only when `runFrame` is called. */
export class VirtualTimers {
  private readonly timers = new Map<number, Timer>();
  private readonly frameRequests = new Map<number, FrameRequestCallback>();
  private lastId = 0;
  private depth = 0;

  constructor(private readonly time: VirtualTime) {}

  get waiting(): boolean {
    return this.timers.size + this.frameRequests.size > 0;
  }

  install(): void {
    const clear = (id: unknown): void => void this.timers.delete(Number(id));
    const idleDeadline = { didTimeout: false, timeRemaining: () => 0 };
    Object.assign(globalThis, {
      setTimeout: (handler: unknown, delay: unknown, ...args: unknown[]) => this.add(handler, delay, args, false),
      setInterval: (handler: unknown, delay: unknown, ...args: unknown[]) => this.add(handler, delay, args, true),
      requestIdleCallback: (handler: unknown) => this.add(handler, SLOWED_MS, [idleDeadline], false),
      clearTimeout: clear,
      clearInterval: clear,
      cancelIdleCallback: clear,
      requestAnimationFrame: (callback: FrameRequestCallback) => this.requestFrame(callback),
      cancelAnimationFrame: (id: number) => void this.frameRequests.delete(id),
    });
  }

  async runFrame(frameTime: number): Promise<void> {
    for (let timer = this.nextDue(frameTime); timer; timer = this.nextDue(frameTime)) {
      this.time.moveTo(timer.due);
      this.depth = ++timer.depth;
      if (timer.period === null) this.timers.delete(timer.id);
      else timer.due += this.slowed(timer.period);
      await runCallback(timer.run);
    }
    this.depth = 0;
    this.time.moveTo(frameTime);
    for (const [id, callback] of [...this.frameRequests]) {
      if (this.frameRequests.delete(id)) await runCallback(() => callback(frameTime));
    }
  }

  private requestFrame(callback: FrameRequestCallback): number {
    if (typeof callback !== 'function') throw new TypeError('requestAnimationFrame was not given a function.');
    this.frameRequests.set(++this.lastId, callback);
    return this.lastId;
  }

  private add(handler: unknown, delay: unknown, args: unknown[], repeats: boolean): number {
    const id = ++this.lastId;
    // The policy forbids a handler given as text.
    if (typeof handler !== 'function') return id;
    const wait = Math.max(0, Number(delay) | 0);
    const run = (): void => handler.apply(globalThis, args);
    this.timers.set(id, {
      id,
      due: this.time.now + this.slowed(wait),
      period: repeats ? wait : null,
      depth: this.depth,
      run,
    });
    return id;
  }

  private slowed(delay: number): number {
    return this.depth > FREE_DEPTH ? Math.max(delay, SLOWED_MS) : delay;
  }

  private nextDue(limit: number): Timer | undefined {
    let next: Timer | undefined;
    for (const timer of this.timers.values()) {
      if (timer.due <= limit && (!next || timer.due < next.due)) next = timer;
    }
    return next;
  }
}
