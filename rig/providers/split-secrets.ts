import { REDACTED } from './secrets.js';

/** A JSON member whose value is a string. */
const MEMBER = /"(\w+)"\s*:\s*("[^"\\\n]*(?:\\.[^"\\\n]*)*")/g;

interface Piece {
  /** Of the quoted value in the wire. */
  start: number;
  end: number;
  text: string;
}

interface Span {
  from: number;
  to: number;
}

/**
 * Replaces secrets that a stream spells out over several deltas. The values of each field are joined, as a reader
 * joins them; the delta in which a secret begins gets the marker, and the later ones lose their part of it.
 */
export function redactAcrossDeltas(wire: Buffer, secrets: readonly string[]): Buffer {
  const edits = [...piecesByField(wire).values()].flatMap((pieces) => editsFor(pieces, secrets));
  const parts: Buffer[] = [];
  let copied = 0;
  for (const { start, end, text } of edits.sort((a, b) => a.start - b.start)) {
    parts.push(wire.subarray(copied, start), Buffer.from(JSON.stringify(text)));
    copied = end;
  }
  return Buffer.concat([...parts, wire.subarray(copied)]);
}

function piecesByField(wire: Buffer): Map<string, Piece[]> {
  const fields = new Map<string, Piece[]>();
  for (const { 0: member, 1: name = '', 2: quoted = '', index } of wire.toString('latin1').matchAll(MEMBER)) {
    const end = index + member.length;
    const start = end - quoted.length;
    const text = unquoted(wire.toString('utf8', start, end));
    const pieces = fields.get(name) ?? [];
    if (text) pieces.push({ start, end, text });
    fields.set(name, pieces);
  }
  return fields;
}

function unquoted(quoted: string): string | null {
  try {
    return JSON.parse(quoted);
  } catch {
    return null;
  }
}

function editsFor(pieces: Piece[], secrets: readonly string[]): Piece[] {
  const joined = pieces.map(({ text }) => text).join('');
  const spans = spansOf(joined, secrets);
  const edits: Piece[] = [];
  let from = 0;
  let next = 0;
  for (const piece of pieces) {
    const to = from + piece.text.length;
    let text = '';
    let kept = from;
    for (let span = spans[next]; span && span.from < to; span = spans[++next]) {
      if (span.from >= from) text += joined.slice(kept, span.from) + REDACTED;
      kept = Math.min(span.to, to);
      if (span.to > to) break;
    }
    if (kept > from) edits.push({ ...piece, text: text + joined.slice(kept, to) });
    from = to;
  }
  return edits;
}

function spansOf(text: string, secrets: readonly string[]): Span[] {
  const literals = secrets.map((secret) => secret.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const matches = text.matchAll(new RegExp(literals.join('|'), 'g'));
  return [...matches].map((match) => ({ from: match.index, to: match.index + match[0].length }));
}
