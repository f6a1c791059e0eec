import { lineRuns } from './line-runs.js';

export interface Span {
  from: number;
  to: number;
}

interface Escaping {
  /** What every sequence begins with, which is far quicker to look for. */
  lead: string;
  sequence: RegExp;
  decode(sequence: string): string;
}

const CONTROL_LETTERS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

const JSON_ESCAPES: Escaping = {
  lead: '\\',
  sequence: /\\(?:u[\da-fA-F]{4}|["\\/nrt])/g,
  decode(sequence) {
    const letter = sequence.charAt(1);
    if (letter !== 'u') return CONTROL_LETTERS[letter] ?? letter;
    return asBytes(String.fromCharCode(Number.parseInt(sequence.slice(2), 16)));
  },
};

const PERCENT_ESCAPES: Escaping = {
  lead: '%',
  sequence: /%[\da-fA-F]{2}/g,
  decode: (sequence) => String.fromCharCode(Number.parseInt(sequence.slice(1), 16)),
};

/** Where the secrets stand in a text, in order. Overlapping ones make one span. */
export function findPlain(text: string, secrets: readonly string[]): Span[] {
  const spans: Span[] = [];
  for (const secret of secrets.filter(Boolean)) {
    for (let from = text.indexOf(secret); from >= 0; from = text.indexOf(secret, from + secret.length)) {
      spans.push({ from, to: from + secret.length });
    }
  }
  return joined(spans);
}

/** The same for bytes, in which a secret may also be written with JSON or percent escapes. */
export function findEscaped(bytes: Buffer, secrets: readonly string[]): Span[] {
  const needles = secrets.map(asBytes);
  // Only a secret of several lines can lie across two runs, and then only if its longest line is there.
  const spread = needles.filter(
    (needle) => needle.includes('\n') && findByLines(bytes, [longestLine(needle)]).length > 0,
  );
  const onOneLine = needles.filter((needle) => !needle.includes('\n'));
  return joined([...findByLines(bytes, onOneLine), ...(spread.length > 0 ? findIn(bytes, spread) : [])]);
}

function longestLine(text: string): string {
  return text.split('\n').reduce((longest, line) => (line.length > longest.length ? line : longest)) || '\n';
}

function findByLines(bytes: Buffer, needles: string[]): Span[] {
  return [...lineRuns(bytes)].flatMap(({ start, run }) =>
    findIn(run, needles).map(({ from, to }) => ({ from: start + from, to: start + to })),
  );
}

function findIn(bytes: Buffer, needles: string[]): Span[] {
  const text = bytes.toString('latin1');
  // Gateways quote an upstream's JSON inside their own, which escapes it twice.
  const inJson = findUnder(text, needles, [JSON_ESCAPES, JSON_ESCAPES]);
  return joined([...findPlain(text, needles), ...inJson, ...findUnder(text, needles, [PERCENT_ESCAPES])]);
}

/** One character for each byte of the text in UTF-8. */
function asBytes(text: string): string {
  return Buffer.from(text).toString('latin1');
}

function findUnder(text: string, needles: string[], [outer, ...inner]: Escaping[]): Span[] {
  const decoded = outer && text.includes(outer.lead) ? text.replace(outer.sequence, outer.decode) : text;
  if (!outer || decoded.length === text.length) return [];
  const spans = joined([...findPlain(decoded, needles), ...findUnder(decoded, needles, inner)]);
  const before = placeBeforeDecoding(text, outer);
  return spans.map(({ from, to }) => ({ from: before(from), to: before(to) }));
}

/** Maps places in the decoded text back to `text`. They must be asked for in rising order. */
function placeBeforeDecoding(text: string, { sequence, decode }: Escaping): (place: number) => number {
  const escapes = text.matchAll(sequence);
  let next = escapes.next().value;
  let shrunk = 0;
  return (place) => {
    for (; next && next.index - shrunk < place; next = escapes.next().value) {
      shrunk += next[0].length - decode(next[0]).length;
    }
    return place + shrunk;
  };
}

function joined(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.sort((a, b) => a.from - b.from)) {
    const last = result.at(-1);
    if (last && span.from < last.to) last.to = Math.max(last.to, span.to);
    else result.push(span);
  }
  return result;
}
