import { deserialize, serialize } from 'node:v8';
import type { ResultRow } from '../../report/results.js';
import type { RunEntry } from './read-run.js';

/** A run's rows are half of its entry, and a server that starts needs those of hardly any run. */
export interface PackedEntry {
  entry: RunEntry;
  results: Buffer;
}

export function packed(entry: RunEntry): PackedEntry {
  const { report } = entry.totals;
  const totals = { ...entry.totals, report: { ...report, results: [] } };
  return { entry: { ...entry, totals }, results: serialize(report.results) };
}

export function unpacked({ entry, results: bytes }: PackedEntry): RunEntry {
  // A copy, since the bytes are a view of the whole entry's.
  let results: Buffer | ResultRow[] = Buffer.from(bytes);
  const get = (): ResultRow[] => {
    if (Buffer.isBuffer(results)) results = deserialize(results) as ResultRow[];
    return results;
  };
  Object.defineProperty(entry.totals.report, 'results', { get, enumerable: true });
  return entry;
}
