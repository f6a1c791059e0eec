import { after, before, beginsLine, type Finder, finder, type Span } from './finder.js';

/** Elements whose content may hold anything, `</html>` and fences included. */
export const OPAQUE_ELEMENTS = ['script', 'style', 'textarea', 'pre'];
export const COMMENT = '!--';

const DOCUMENT_START = /<!doctype\s{1,9}html[^<>]{0,200}>|<html(?:\s[^<>]{0,400})?>/gi;
const OPENING_FENCE = /(?<![`~])(`{3,}|~{3,})(?![`~])[^`~\r\n<]*$/;
const FENCE = /`{3,}|~{3,}/g;

/** The places in a text where a document, an opaque element or a code fence begins or ends. */
export interface Landmarks {
  documentStart: Finder;
  /** A document start that stands apart as a fresh answer does, unlike one in a string. */
  freshStart: Finder;
  endTag: Finder;
  /** An `</html>` after which the file is plainly over. */
  finalEndTag: Finder;
  fence: Finder;
  closingFence: Finder;
  /** `<\/script>` and the like, by which a script writes a script. */
  disguisedEndTag: Finder;
  opening(element: string): Finder;
  closing(element: string): Finder;
}

/** The backticks or tildes of a fence that opens right before this position. */
export function fenceBefore(text: string, position: number): string | null {
  return OPENING_FENCE.exec(before(text, position).trimEnd())?.[1] ?? null;
}

// Prose names these tags too: "it starts with `<!DOCTYPE html>`".
function startsDocument(text: string, tag: Span): boolean {
  if (/(?<!`)`$|["']$/.test(text.slice(Math.max(0, tag.start - 2), tag.start))) return false;
  return /^\s*(<|$)/.test(after(text, tag.end)) || tag.start === 0 || fenceBefore(text, tag.start) !== null;
}

function standsApart(text: string, tag: Span): boolean {
  const lead = before(text, tag.start);
  if (/(?<!`)`$/.test(lead.trimEnd())) return false;
  return beginsLine(text, tag.start) || lead.endsWith('>') || fenceBefore(text, tag.start) !== null;
}

export function findLandmarks(text: string): Landmarks {
  const finders = new Map<string, Finder>();
  const finderOf = (source: string): Finder => {
    const find = finders.get(source) ?? finder(text, new RegExp(source, 'gi'));
    finders.set(source, find);
    return find;
  };
  const endsLine = (fence: Span): boolean => /^[ \t]*(\r|\n|<\||<!--|$)/.test(after(text, fence.end));
  const gluedToProse = (fence: Span): boolean =>
    beginsLine(text, fence.start) && /^ ?\S+ \S/.test(after(text, fence.end));
  return {
    documentStart: finder(text, DOCUMENT_START, (tag) => startsDocument(text, tag)),
    freshStart: finder(text, DOCUMENT_START, (tag) => startsDocument(text, tag) && standsApart(text, tag)),
    endTag: finder(text, /<\/html>/gi),
    finalEndTag: finder(text, /<\/html>/gi, (tag) => /^\s*(```|~~~|<!--|<\||$)/.test(after(text, tag.end))),
    fence: finder(text, FENCE, (fence) => beginsLine(text, fence.start)),
    closingFence: finder(text, FENCE, (fence) => {
      // A row of tildes after text is decoration.
      if (text[fence.start] === '~') return beginsLine(text, fence.start) && endsLine(fence);
      return endsLine(fence) || gluedToProse(fence);
    }),
    disguisedEndTag: finder(text, /<\\\/script|\\(?:x3c|u003c)\/script|<\/?(?:s|sc|scr|scri|scrip)?["'`] ?\+/gi),
    opening: (element) => finderOf(element === COMMENT ? '<!--' : `<${element}(?=[\\s>])`),
    closing: (element) => finderOf(element === COMMENT ? '--!?>' : `</${element}\\s{0,99}>`),
  };
}
