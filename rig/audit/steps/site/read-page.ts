import { parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import { FIGURE_ATTRIBUTE, SUBJECT_ATTRIBUTE } from '../../../boards/mark.js';

export interface ShownFigure {
  name: string;
  text: string;
  /** Unmarked digits touch it, and so make it read as another number. */
  isExtended: boolean;
}

export interface ShownSubject {
  /** Empty for figures that stand in no subject. */
  subject: string;
  figures: ShownFigure[];
}

export interface ShownPage {
  subjects: ShownSubject[];
  text: string;
  /** The text of each table row. */
  rows: string[];
}

const NOT_SHOWN = new Set(['head', 'script', 'style', 'template', 'noscript', 'iframe', 'dialog', 'svg', 'title']);
const INLINE = new Set(['span', 'a', 'b', 'i', 'em', 'strong', 'code']);

/** As a browser parses and lays out a text, so that what was rendered and what was read back can be compared. */
export function asShown(text: string): string {
  return Buffer.from(text).toString().replaceAll('\0', '').replace(/\s+/g, ' ').trim();
}

/** No page of ours has a `style` attribute, so one can only be there to change what is seen. */
function isHidden(tag: string, attributes: Map<string, string>): boolean {
  const isUnseen = attributes.get('class')?.split(/\s+/).includes('unseen') ?? false;
  return NOT_SHOWN.has(tag) || isUnseen || attributes.has('hidden') || attributes.has('style');
}

/** What a page shows a reader. It keeps its own stack, since a hostile page may nest without end. */
export function readPage(html: string): ShownPage {
  const loose: ShownSubject = { subject: '', figures: [] };
  const subjects: ShownSubject[] = [];
  const spans: { into: ShownSubject; name: string; start: number; end: number }[] = [];
  const rows: [start: number, end: number][] = [];
  let text = '';
  const pending: ([Tree.Node, ShownSubject] | (() => void))[] = [[parse(html), loose]];

  for (let next = pending.pop(); next; next = pending.pop()) {
    if (typeof next === 'function') {
      next();
      continue;
    }
    let [node, into] = next;
    if ('value' in node) text += node.value;
    if ('tagName' in node) {
      const { tagName } = node;
      const attributes = new Map(node.attrs.map(({ name, value }) => [name, value]));
      if (isHidden(tagName, attributes)) continue;
      const [subject, name] = [attributes.get(SUBJECT_ATTRIBUTE), attributes.get(FIGURE_ATTRIBUTE)];
      if (subject !== undefined) {
        into = { subject, figures: [] };
        subjects.push(into);
      }
      const gap = INLINE.has(tagName) ? '' : ' ';
      text += gap;
      const start = text.length;
      pending.push(() => {
        if (name !== undefined) spans.push({ into, name, start, end: text.length });
        if (tagName === 'tr') rows.push([start, text.length]);
        text += gap;
      });
    }
    if ('childNodes' in node) for (const child of node.childNodes.toReversed()) pending.push([child, into]);
  }

  for (const { into, name, start, end } of spans) {
    const [before, after] = [text.slice(Math.max(0, start - 2), start + 1), text.slice(Math.max(0, end - 1), end + 2)];
    const isExtended = /\d[.,]?\d$/.test(before) || /^\d[.,]?\d/.test(after);
    into.figures.push({ name, text: asShown(text.slice(start, end)), isExtended });
  }
  return {
    subjects: loose.figures.length > 0 ? [...subjects, loose] : subjects,
    text: asShown(text),
    rows: rows.map(([start, end]) => asShown(text.slice(start, end))),
  };
}
