import type { Hash } from '../records/hash.js';
import type { Part, PutPart } from './store-index.js';

const ROWS_A_PAGE = 256;
const PREFIX_DIGITS = 8;
/** With the 32 bits of a prefix, a page's number fills the 53 that a number holds exactly. */
const PAGES = 2 ** 21;

type Row<Value> = [Hash, Value];

/** Values by hash, of which only eight bytes a row need be in memory. */
export interface HashTable<Value> {
  /** For each row, the start of its hash and the number of its page. Ascending. */
  finder: Part<Float64Array>;
  pages: Part<Row<Value>[]>[];
}

export type GetPart = <Value>(part: Part<Value>) => Value;

const numberOf = (hash: string, padding: string): number =>
  Number.parseInt(hash.slice(0, PREFIX_DIGITS).padEnd(PREFIX_DIGITS, padding), 16) * PAGES;

export class HashTableWriter<Value> {
  private readonly finder: number[] = [];
  private readonly pages: HashTable<Value>['pages'] = [];
  private rows: Row<Value>[] = [];

  constructor(private readonly put: PutPart) {}

  add(hash: Hash, value: Value): void {
    this.finder.push(numberOf(hash, '0') + this.pages.length);
    if (this.rows.push([hash, value]) === ROWS_A_PAGE) this.turnPage();
  }

  /** Null for a table with no rows. */
  finish(): HashTable<Value> | null {
    if (this.rows.length > 0) this.turnPage();
    return this.pages.length > 0
      ? { finder: this.put(Float64Array.from(this.finder).sort()), pages: this.pages }
      : null;
  }

  private turnPage(): void {
    this.pages.push(this.put(this.rows));
    this.rows = [];
  }
}

/** A hash or its start, made ready for looking in many tables. */
export interface Sought {
  text: string;
  least: number;
  beyond: number;
}

export function sought(text: string): Sought {
  return { text, least: numberOf(text, '0'), beyond: numberOf(text, 'f') + PAGES };
}

const finders = new WeakMap<HashTable<unknown>, Float64Array>();

function firstFrom(finder: Float64Array, least: number): number {
  let [low, high] = [0, finder.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((finder[middle] as number) < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** False only if it surely has not. It reads nothing, so that asking a thousand runs is quick. */
export function mayHold(table: HashTable<unknown> | null, { least, beyond }: Sought): boolean {
  const finder = table && finders.get(table);
  return finder ? (finder[firstFrom(finder, least)] ?? beyond) < beyond : table !== null;
}

/** The rows whose hash starts so. Those of one hash come in the order in which they were added. */
export function* rowsIn<Value>(table: HashTable<Value> | null, wanted: Sought, get: GetPart): Generator<Row<Value>> {
  if (!table) return;
  const finder = finders.get(table) ?? get(table.finder);
  finders.set(table, finder);
  const read = new Set<number>();
  for (let at = firstFrom(finder, wanted.least); (finder[at] ?? wanted.beyond) < wanted.beyond; at++) {
    const page = (finder[at] as number) % PAGES;
    if (read.has(page)) continue;
    read.add(page);
    yield* get(table.pages[page] as Part<Row<Value>[]>).filter(([hash]) => hash.startsWith(wanted.text));
  }
}
