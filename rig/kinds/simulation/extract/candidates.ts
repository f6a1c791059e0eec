import { findDocuments, type HtmlDocument } from '../../answer-text/documents.js';
import { after, type Span } from '../../answer-text/finder.js';
import { findFragments } from './fragments.js';
import { endOfTail } from './tail.js';

/** A slice of the answer that could be the file. */
export interface Candidate extends Span {
  text: string;
  /** It has a doctype or an `<html>` tag. Otherwise it is a fragment. */
  isDocument: boolean;
  fenced: boolean;
  complete: boolean;
  /** It is not complete, and the text ends inside it. */
  brokenOff: boolean;
  /** Nothing but white space and comments stands around it. */
  standsAlone: boolean;
}

export function withoutTrailingComments(text: string): string {
  let rest = text.trimEnd();
  while (rest.endsWith('-->')) {
    const opening = rest.lastIndexOf('<!--');
    if (opening < 0) break;
    rest = rest.slice(0, opening).trimEnd();
  }
  return rest;
}

/** HTML lets a page leave out `</html>`. Such a page is whole if it stops where a page can stop. */
function isWholeWithoutEndTag(source: string, { fence, ending, interrupted }: HtmlDocument): boolean {
  const markup = withoutTrailingComments(source).toLowerCase();
  if (interrupted) return false;
  if (markup.endsWith('</body>')) return true;
  if (ending === 'restart' || (fence !== null && ending !== 'fence')) return false;
  const headIsOpen =
    markup.lastIndexOf('<head>') > Math.max(markup.lastIndexOf('</head>'), markup.lastIndexOf('<body'));
  const endsWithOwnScript = markup.endsWith('</script>') && !markup.endsWith('></script>');
  if (endsWithOwnScript) return !headIsOpen;
  return /<\/\w+>$/.test(markup.slice(-20)) && !/<(html|head|body)[\s>]/.test(markup);
}

function toCandidate(text: string, found: HtmlDocument, isDocument: boolean, limit: number): Candidate {
  const { start, fence, ending } = found;
  const tail = ending === 'end_tag' ? endOfTail(text, found.end, limit, fence) : null;
  const block = text.slice(start, tail?.end ?? found.end);
  // The line break before a closing fence belongs to the fence.
  const source = ending === 'fence' || tail?.atFence ? block.replace(/\r?\n[ \t]{0,99}$/, '') : block;
  const complete = tail ? !tail.interrupted : isWholeWithoutEndTag(source, found);
  const end = start + source.length;
  const isLast = limit === text.length;
  return {
    start,
    end,
    text: source,
    isDocument,
    fenced: fence !== null,
    complete,
    brokenOff: !complete && (tail ? end === text.length : ending === 'text'),
    standsAlone:
      isLast &&
      fence === null &&
      /^\s*(<!--|$)/.test(after(text, end)) &&
      text.slice(0, start).trim() === '' &&
      withoutTrailingComments(text.slice(end)) === '',
  };
}

/** The documents of a text, or its fragments if it has no document. Offsets are into the text. */
export function findCandidates(text: string): Candidate[] {
  const documents = findDocuments(text);
  const found = documents.length > 0 ? documents : findFragments(text);
  return found.map((one, index) =>
    toCandidate(text, one, documents.length > 0, found[index + 1]?.start ?? text.length),
  );
}
