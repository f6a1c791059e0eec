import { findPlain, type Span } from './find-secrets.js';
import { REDACTED, spliced } from './secrets.js';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const SEARCHED_AT_ONCE = 4096;

/** A JSON string in the wire, with its quotes, and the text that it holds. */
type Piece = Span & { text: string };

/**
 * Replaces secrets that a stream spells out over several deltas. The values of each field are joined, as a reader
 * joins them; the delta in which a secret begins gets the marker, and the later ones lose their part of it.
 */
export function redactAcrossDeltas(wire: Buffer, secrets: readonly string[]): Buffer {
  const fields = new Map([...fieldsWithSecrets(wire, secrets)].map((name): [string, Piece[]] => [name, []]));
  if (fields.size === 0) return wire;
  for (const [name, piece] of piecesIn(wire)) fields.get(name)?.push(piece);
  const edits = [...fields.values()].flatMap((pieces) => editsFor(pieces, secrets));
  return spliced(
    wire,
    edits.sort((a, b) => a.from - b.from),
  );
}

/** A long stream has a million strings, so this first pass holds only the recent text of each field. */
function fieldsWithSecrets(wire: Buffer, secrets: readonly string[]): Set<string> {
  const found = new Set<string>();
  const longest = Math.max(0, ...secrets.map(({ length }) => length));
  if (longest === 0) return found;
  const recent = new Map<string, string>();
  const search = (name: string, text: string): string => {
    if (findPlain(text, secrets).length > 0) found.add(name);
    return text.slice(-longest);
  };
  for (const [name, piece] of piecesIn(wire)) {
    const text = (recent.get(name) ?? '') + piece.text;
    recent.set(name, text.length > longest + SEARCHED_AT_ONCE ? search(name, text) : text);
  }
  for (const [name, text] of recent) search(name, text);
  return found;
}

function* piecesIn(wire: Buffer): Generator<[field: string, piece: Piece]> {
  const bytes = wire.toString('latin1');
  const opening = /"(\w{1,64})"\s*:\s*"/g;
  for (let match = opening.exec(bytes); match; match = opening.exec(bytes)) {
    const [, name = ''] = match;
    const from = opening.lastIndex - 1;
    const to = endOfString(wire, from);
    const text = unquoted(wire.toString('utf8', from, to));
    if (text) yield [name, { from, to, text }];
    opening.lastIndex = to;
  }
}

function endOfString(wire: Buffer, openingQuote: number): number {
  let place = openingQuote + 1;
  while (place < wire.length && wire[place] !== QUOTE) place += wire[place] === BACKSLASH ? 2 : 1;
  return place + 1;
}

function unquoted(quoted: string): string | null {
  try {
    return JSON.parse(quoted);
  } catch {
    return null;
  }
}

function editsFor(pieces: Piece[], secrets: readonly string[]): Piece[] {
  const whole = pieces.map(({ text }) => text).join('');
  const spans = findPlain(whole, secrets);
  const edits: Piece[] = [];
  let start = 0;
  let next = 0;
  for (const piece of pieces) {
    const end = start + piece.text.length;
    let text = '';
    let copied = start;
    for (let span = spans[next]; span && span.from < end; span = spans[++next]) {
      if (span.from >= start) text += whole.slice(copied, span.from) + REDACTED;
      copied = Math.min(span.to, end);
      // The rest of this secret is in the next piece.
      if (span.to > end) break;
    }
    if (copied > start) edits.push({ ...piece, text: JSON.stringify(text + whole.slice(copied, end)) });
    start = end;
  }
  return edits;
}
