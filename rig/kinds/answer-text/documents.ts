import { before, type Span } from './finder.js';
import { COMMENT, fenceBefore, findLandmarks, type Landmarks, OPAQUE_ELEMENTS } from './landmarks.js';

/**
 * What ended a document: its own `</html>`, the closing of its code fence, the start of another document,
 * or the end of the text.
 */
export type Ending = 'end_tag' | 'fence' | 'restart' | 'text';

export interface HtmlDocument extends Span {
  /** The backticks or tildes that open its code block. */
  fence: string | null;
  ending: Ending;
  /** It stops inside a script, a style or a comment. */
  interrupted: boolean;
}

type Stop = Pick<HtmlDocument, 'end' | 'ending' | 'interrupted'>;

// Attribute values are matched so that they are passed over.
const TOKEN = new RegExp(
  [
    `<(${COMMENT}|(?:${OPAQUE_ELEMENTS.join('|')})(?=[\\s>]))`,
    '(</html\\s{0,99}>)',
    '(<!doctype|<html(?=[\\s>]))',
    '(`{3,}|~{3,})',
    `srcdoc="[^"]*"|srcdoc='[^']*'|="[^"\\n]*"|='[^'\\n]*'`,
  ].join('|'),
  'gi',
);

/** Whether the end tag that seems to close an element belongs to something after the document. */
function isAbandoned(text: string, marks: Landmarks, element: string, body: Span, fence: string | null): boolean {
  const swallowsTheEnd = marks.finalEndTag(body.start).start < body.end && marks.endTag(body.end).start === Infinity;
  if (swallowsTheEnd) return true;

  const restart = marks.freshStart(body.start).start;
  const reopened = restart < body.end && marks.opening(element)(restart).start < body.end;
  if (reopened && marks.disguisedEndTag(restart).start > body.end) return true;
  if (fence === null || (element !== 'script' && element !== 'style')) return false;

  // A fence that closes and then one that opens, outside any comment, is the model pausing to talk.
  const first = marks.fence(body.start);
  if (first.start > body.end || first.end - first.start < fence.length) return false;
  const second = marks.fence(first.end);
  if (second.start > body.end || /\S/.test(text.charAt(first.end)) || !/\w/.test(text.charAt(second.end))) return false;
  const code = text.slice(body.start, first.start);
  return code.lastIndexOf('/*') <= code.lastIndexOf('*/');
}

function stopInsideElement(text: string, marks: Landmarks, from: number, fence: string | null): Stop {
  const restart = marks.freshStart(from).start;
  const endTag = marks.finalEndTag(from).end;
  const closingFence = fence === null ? Infinity : marks.closingFence(from).start;
  const end = Math.min(restart, endTag, closingFence, text.length);
  if (end === endTag) return { end, ending: 'end_tag', interrupted: true };
  if (end === closingFence) return { end, ending: 'fence', interrupted: true };
  return { end, ending: end === restart ? 'restart' : 'text', interrupted: true };
}

function restartsAt(text: string, marks: Landmarks, position: number): boolean {
  if (marks.documentStart(position).start !== position) return false;
  // An <html> tag straight after other markup is this document's own, even if it is the second.
  return text[position + 1] === '!' || !/(?<!\||think|thinking|reasoning)>$/.test(before(text, position).trimEnd());
}

function findStop(text: string, marks: Landmarks, from: number, fence: string | null): Stop {
  for (let at = from; ; ) {
    TOKEN.lastIndex = at;
    const match = TOKEN.exec(text);
    if (!match) return { end: text.length, ending: 'text', interrupted: false };
    const [token, opaque, endTag, startTag, ticks] = match;
    at = match.index + token.length;

    if (endTag) return { end: at, ending: 'end_tag', interrupted: false };
    if (startTag && restartsAt(text, marks, match.index)) {
      return { end: match.index, ending: 'restart', interrupted: false };
    }
    if (fence && ticks?.startsWith(fence) && marks.closingFence(match.index).start === match.index) {
      return { end: match.index, ending: 'fence', interrupted: false };
    }
    if (opaque) {
      const element = opaque.toLowerCase();
      const closing = marks.closing(element)(at);
      const body = { start: at, end: closing.start };
      if (closing.start === Infinity || isAbandoned(text, marks, element, body, fence)) {
        return stopInsideElement(text, marks, at, fence);
      }
      at = closing.end;
    }
  }
}

/** Where the comments and the XML declaration that stand right before a position begin. */
function prologueStart(text: string, position: number, floor: number): number {
  for (let start = position; ; ) {
    const lead = text.slice(floor, start).trimEnd();
    const opening = lead.endsWith('-->') ? lead.lastIndexOf('<!--') : lead.endsWith('?>') ? lead.lastIndexOf('<?') : -1;
    if (opening < 0) return start;
    start = floor + opening;
  }
}

/** Gives a function that reads a document from a position where markup is known to begin. */
export function markupReader(text: string): (start: number, fence: string | null) => HtmlDocument {
  const marks = findLandmarks(text);
  return (start, fence) => ({ start, fence, ...findStop(text, marks, start, fence) });
}

/** Every HTML document that a text begins, finished or not, in order. Takes linear time. */
export function findDocuments(text: string): HtmlDocument[] {
  const marks = findLandmarks(text);
  const documents: HtmlDocument[] = [];
  let floor = 0;
  for (let tag = marks.documentStart(0); tag.start < Infinity; tag = marks.documentStart(floor)) {
    const prologue = prologueStart(text, tag.start, floor);
    const fence = fenceBefore(text, prologue);
    const keepsPrologue = fence !== null || (floor === 0 && text.slice(0, prologue).trim() === '');
    const stop = findStop(text, marks, tag.end, fence);
    documents.push({ start: keepsPrologue ? prologue : tag.start, fence, ...stop });
    floor = stop.end;
  }
  return documents;
}
