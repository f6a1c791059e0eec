import type { Term } from '../../rubric.js';

const WORD = /\p{Lu}+(?![\p{Ll}\p{M}])|\p{Lu}?[\p{Ll}\p{M}]+|\p{N}+|\p{L}[\p{Lo}\p{Lm}\p{M}]*/gu;

// No English word begins like Fdrag or Fbuoyancy: those are a force and its subscript.
const FORCE_PREFIX = /^F(?=[bcdfgmnpstvw][a-z]{2})/;

// Names in one case, such as `dragforce` and `CALCDRAG`, show no seam. These common parts give it away.
const SEAM =
  /(?<=^(?:calculate|calc(?!ul)|compute|apply|update|total))(?=\p{L}{3})|(?<=\p{L}{3})(?=(?:force|coeff?|coefficient|constant|factor|level|height|strength|speed)s?$)/u;

const LONGEST_NAME = 200;
const REMEMBERED_NAMES = 20_000;
const knownWords = new Map<string, readonly string[]>();

/** The lower-case words of a name in any convention: `waterTable2`, `WATER_TABLE_2`, `water table 2`. */
export function wordsOf(name: string): readonly string[] {
  const known = knownWords.get(name);
  if (known) return known;
  const spelled = name.normalize('NFC').replace(FORCE_PREFIX, 'F_').match(WORD) ?? [];
  const words = spelled.flatMap((word) => word.toLowerCase().split(SEAM));
  if (knownWords.size >= REMEMBERED_NAMES) knownWords.clear();
  if (name.length <= LONGEST_NAME) knownWords.set(name, words);
  return words;
}

function numberForms(word: string): string[] {
  if (word.length < 3) return [word];
  const plural = /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : word + (/(s|x|ch|sh)$/.test(word) ? 'es' : 's');
  if (word.length < 5 || !/[^siu]s$/.test(word)) return [word, plural];
  return [word, word.replace(/ies$/, 'y').replace(/(ss|x|ch|sh)es$|(?<!s)s$/, '$1')];
}

function indexSpellings(terms: Term[], spellingsOf: (term: Term) => string[]): Map<string, Term[]> {
  const index = new Map<string, Term[]>();
  for (const term of terms) {
    for (const form of spellingsOf(term).flatMap((spelling) => numberForms(wordsOf(spelling).join('')))) {
      index.set(form, [...(index.get(form) ?? []), term]);
    }
  }
  return index;
}

const LONGEST_SPELLING = 90;

/** Each run of whole words, joined. A single letter counts only as the whole name. */
function runsOf(words: readonly string[]): string[] {
  const runs: string[] = [];
  for (let first = 0; first < words.length; first++) {
    let run = '';
    for (let last = first; last < words.length && run.length < LONGEST_SPELLING; last++) {
      run += words[last];
      if (run.length > 1 || words.length === 1) runs.push(run);
    }
  }
  return runs;
}

/** Gives a function that lists the terms whose name or alias is in an identifier, and none of whose exclusions is. */
export function termMatcher(terms: Term[]): (identifier: string) => Term[] {
  const included = indexSpellings(terms, (term) => [term.name, ...term.aliases]);
  const excluded = indexSpellings(terms, (term) => term.exclude);
  const known = new Map<string, Term[]>();
  return (identifier) => {
    const remembered = known.get(identifier);
    if (remembered) return remembered;
    const runs = identifier.length > LONGEST_NAME ? [] : runsOf(wordsOf(identifier));
    const found = new Set(runs.flatMap((run) => included.get(run) ?? []));
    for (const term of runs.flatMap((run) => excluded.get(run) ?? [])) found.delete(term);
    const matches = [...found];
    if (known.size >= REMEMBERED_NAMES) known.clear();
    known.set(identifier, matches);
    return matches;
  };
}
