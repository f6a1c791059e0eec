import { type Hash, sha256 } from '../../../rig/records/hash.js';
import type { Store } from '../../../rig/store/store.js';
import { isFramed } from '../../holdings/exhibits.js';
import type { DrawSummary, HeldRun, Holdings } from '../../holdings/holdings.js';
import { withdrawalOf } from '../lookup.js';

const HASH_BYTES = 32;

export interface Queue {
  /** Null at the end. */
  next: DrawSummary | null;
  /** Draws that this rater has and has not rated. At the end, those that are left were skipped. */
  done: number;
  left: number;
  /** Every task that has a draw to rate, whichever was chosen. */
  tasks: string[];
}

const given = new WeakMap<Store, Set<string>>();

/** Each rater and draw rated through this server. The holdings of a large store learn of them a moment later. */
export function givenHere(workspace: Store): Set<string> {
  const ratings = given.get(workspace) ?? new Set();
  given.set(workspace, ratings);
  return ratings;
}

/** Ids are hashes, so their order is a shuffle that needs no state. Each rater reads them from another digit. */
function shufflerFor(rater: string): (id: Hash) => string {
  const start = Number.parseInt(sha256(rater).slice(0, 8), 16) % 64;
  return (id) => id.slice(start) + id.slice(0, start);
}

type Candidate = Pick<DrawSummary, 'id' | 'task'>;

/** Kept by a run's portions, which a new rating leaves as they are. */
const pagesByRun = new WeakMap<HeldRun['portions'], Map<string, Buffer>>();

/** By task, the bytes of each draw's id and then of its artifact's hash. Every request goes through them all. */
async function pagesOf({ draws }: Holdings, run: HeldRun): Promise<Map<string, Buffer>> {
  const known = pagesByRun.get(run.portions);
  if (known) return known;
  const hashes = new Map(run.plan.tasks.map(({ id }): [string, string[]] => [id, []]));
  for await (const { id, task, artifact } of draws.summaries(run.id))
    if (artifact) hashes.get(task)?.push(id, artifact);
  const pages = new Map([...hashes].map(([task, own]) => [task, Buffer.from(own.join(''), 'hex')]));
  pagesByRun.set(run.portions, pages);
  return pages;
}

function* toLookAt(holdings: Holdings, pages: Map<string, Buffer>[]): Generator<Candidate> {
  for (const [task, bytes] of pages.flatMap((byTask) => [...byTask])) {
    const hashAt = (at: number): Hash => bytes.toString('hex', at, at + HASH_BYTES);
    for (let at = 0; at < bytes.length; at += 2 * HASH_BYTES) {
      if (!withdrawalOf(holdings, hashAt(at + HASH_BYTES))) yield { id: hashAt(at), task };
    }
  }
}

/** The pages that a rater has yet to rate, from the one that follows `after`. */
export async function queueOf(
  holdings: Holdings,
  workspace: Store,
  { rater, task, after }: { rater: string; task?: string; after?: string },
): Promise<Queue> {
  const turnOf = shufflerFor(rater);
  const passed = after ? turnOf(after) : '';
  const own = new Set(
    holdings.runs.flatMap(({ ratings }) => ratings.flatMap((each) => (each.rater === rater ? each.draw : []))),
  );
  const tasks = new Set<string>();
  let [done, left] = [0, 0];
  let next: Candidate | null = null;
  const pages: Map<string, Buffer>[] = [];
  for (const run of holdings.runs) if (isFramed(run.plan) && !run.retired) pages.push(await pagesOf(holdings, run));
  for (const draw of toLookAt(holdings, pages)) {
    tasks.add(draw.task);
    if (task && draw.task !== task) continue;
    if (own.has(draw.id) || givenHere(workspace).has(draw.id + rater)) {
      done++;
      continue;
    }
    left++;
    const turn = turnOf(draw.id);
    if (turn > passed && (!next || turn < turnOf(next.id))) next = draw;
  }
  return { next: next && (await holdings.draws.inSlotOf(next.id)), done, left, tasks: [...tasks].sort() };
}
