import type { Publication } from '../../../publication/publication.js';
import type { Ledger } from '../../ledger.js';
import type { Claim } from './claim.js';

/** Where the comparison of one file reports. */
export interface Differences {
  /** No release would have published this. */
  wrong(message: string): void;
  /** Only a later release could have published this. */
  unknown(message: string): void;
  /** Counts something that is left unchecked, by design. */
  notCompared(what: string): void;
}

export function differencesIn(file: string, claim: Claim, publication: Publication, ledger: Ledger): Differences {
  const wrong = (message: string): void =>
    publication.unknownEntries.length > 0
      ? ledger.doubt(file, `${message} Log entries that this keepbench does not understand may explain it: upgrade.`)
      : ledger.fail(file, message);
  return {
    wrong,
    unknown: (message) =>
      claim.isLater
        ? ledger.doubt(file, `${message} keepbench ${claim.release} may have added it: upgrade.`)
        : wrong(message),
    notCompared: (what) => ledger.tally(what),
  };
}

/** Enough of an untrusted value to recognise it. */
export function quoted(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > 80 ? `${text.slice(0, 80)}…` : text;
}

export const NUMBERS = /\d+(?:[.,]\d+)*/g;
