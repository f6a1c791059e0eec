import { setTimeout as sleep } from 'node:timers/promises';
import { drawnIn } from '../../rig/boards/board.js';
import { indexedPublication } from '../../rig/boards/indexed/publication.js';
import type { OnUnreadable } from '../../rig/boards/indexed/stored-runs.js';
import { indexOf } from '../../rig/indexing/store-index.js';
import type { Publication } from '../../rig/publication/publication.js';
import type { Hash } from '../../rig/records/hash.js';
import { listRunIds } from '../../rig/store/runs.js';
import type { Store } from '../../rig/store/store.js';
import { type Activities, readActivity } from './activity.js';
import type { Holdings, Lag } from './holdings.js';
import { oneAtATime } from './one-at-a-time.js';
import { publishedReader } from './published.js';
import { StoredReader } from './stored.js';

/** Up to this many draws, the store is listed for every request, which then never sees an old figure. */
const SMALL_STORE = 300;
/** A larger store rests between listings for this many times as long as the last one took. */
const REST = 10;
/** Requests wait for such a listing only in its first moments, and only where it may end in them. */
const PATIENCE_MS = 200;
const QUICKLY_LISTED = 5000;
/** Elsewhere the listing goes in short turns for this long after a request, so that pages come first. */
const BUSY_MS = 1000;
const PAUSE_MS = 10;
/** Figures that are older than this say so. */
const WORTH_A_WORD_MS = 5000;

export interface LiveHoldings {
  /** The holdings as they are now. Only a large private store may be behind, and then `lag` says so. */
  current(): Promise<Holdings>;
  /** As `current`, and never behind, however long that takes. */
  checked(): Promise<Holdings>;
  /** Only where unfinished runs are shown. */
  activity?(): Promise<Activities>;
  /** Ends a listing in the background, which would keep the process alive. */
  close?(): void;
}

function drawsIn(holdings: Holdings): number {
  return holdings.runs.reduce((sum, run) => sum + drawnIn(run.report), 0);
}

/** Work that is done in the background, when asked, for at most about a tenth of the time. */
class Chore {
  private dueAt = 0;
  private worthWaiting: Promise<unknown> | null = null;

  constructor(private readonly work: () => Promise<unknown>) {}

  /** A failure is left to the next attempt: until one succeeds, pages say how old they are. */
  doIfDue(): Promise<unknown> | null {
    const start = performance.now();
    if (start < this.dueAt) return this.worthWaiting;
    this.dueAt = Number.POSITIVE_INFINITY;
    const rest = (): void => {
      this.dueAt = performance.now() + REST * (performance.now() - start);
    };
    this.worthWaiting = Promise.race([this.work().then(rest, rest), sleep(PATIENCE_MS, null, { ref: false })]);
    return this.worthWaiting;
  }
}

function openPrivate(store: Store, onUnreadable: OnUnreadable): LiveHoldings {
  const index = indexOf(store);
  const lag = (): Lag | null => {
    const { checkedAt } = reader;
    return checkedAt && Date.now() - checkedAt.getTime() < WORTH_A_WORD_MS ? null : { checkedAt };
  };
  const reader: StoredReader = new StoredReader(store, index, onUnreadable, lag);
  let holdings: Holdings | null = null;
  let active: Activities = new Map();
  let busyUntil = 0;
  const closing = new AbortController();

  // Two short listings say whether a reader would miss a whole run, a correction or a withdrawal.
  const outline = oneAtATime(
    (): Promise<[Publication, Hash[]]> => Promise.all([indexedPublication(store, index), listRunIds(store)]),
  );
  const read = oneAtATime(async () => {
    holdings = await reader.read(...(await outline()));
    return holdings;
  });
  const checked = oneAtATime(async () => {
    await reader.listAll();
    return read();
  });
  const listAndRead = async (runs: Hash[]): Promise<void> => {
    for (const run of runs) await reader.listRun(run);
    if (runs.length > 0) await read();
  };
  const checkInBackground = async (): Promise<void> => {
    await reader.listAll(() => {
      closing.signal.throwIfAborted();
      return performance.now() < busyUntil ? sleep(PAUSE_MS) : null;
    });
    await read();
  };
  const chores = [new Chore(checkInBackground), new Chore(() => listAndRead([...active.keys()]))];

  return {
    checked,
    close: () => closing.abort(),
    activity: oneAtATime(async () => {
      const now = await readActivity(store);
      // A moment behind, a run that has just ended would look as if it had stopped short.
      await listAndRead([...active.keys()].filter((run) => !now.has(run)));
      active = now;
      return now;
    }),
    async current() {
      if (!holdings) {
        const first = await read();
        return reader.checkedAt || drawsIn(first) > SMALL_STORE ? first : checked();
      }
      const draws = drawsIn(holdings);
      if (draws <= SMALL_STORE) return checked();
      const begun = chores.map((chore) => chore.doIfDue());
      if (draws <= QUICKLY_LISTED) await Promise.all(begun);
      else busyUntil = performance.now() + BUSY_MS;
      const [publication, runs] = await outline();
      const known = holdings;
      const ids = new Set([...runs, ...publication.runs.keys()]);
      const isAlike =
        publication === known.publication &&
        ids.size === known.runs.length + known.unreadable.length &&
        runs.every((id) => known.run(id) || known.unreadable.includes(id));
      return isAlike ? known : read();
    },
  };
}

/** The store's runs as they change, through its index. Nothing is ever written to the store for it. */
export function openHoldings(
  store: Store,
  mode: 'private' | 'public',
  onUnreadable: OnUnreadable = () => {},
): LiveHoldings {
  if (mode === 'private') return openPrivate(store, onUnreadable);
  const index = indexOf(store);
  const read = publishedReader(store, index, onUnreadable);
  const current = oneAtATime(async () => read(await indexedPublication(store, index)));
  return { current, checked: current };
}
