import type { Mention } from '../code/v1/mentions.js';
import { findMentions } from '../code/v1/mentions.js';
import { bindingOf } from '../code/v1/names.js';
import { readSource } from '../code/v1/source.js';
import { childOf, is, isFunction, type Site } from '../code/v1/tree.js';
import type { Term } from '../rubric.js';

/** A copy of a page in which one term is zero. */
export interface Zeroed {
  term: string;
  /** The lines that were changed. None when the page never gives the term a value. */
  lines: number[];
  html: string;
}

interface Insertion {
  offset: number;
  text: string;
}

// Anything that is not a number, such as a slider's element, passes through.
const ZERO_NUMBER = '((v) => typeof v === "number" ? 0 : v)';
// Only for an object made on the spot, as any other may be known by another name too.
const ZERO_FIELDS = '((v) => (Object.keys(v).forEach((k) => typeof v[k] === "number" && Reflect.set(v, k, 0)), v))';

function wrap(value: Site): Insertion[] {
  const end = value.offset + value.node.end - value.node.start;
  const isNewObject = /^(Object|Array|New)Expression$/.test(value.node.type);
  return [
    { offset: value.offset, text: `${isNewObject ? ZERO_FIELDS : ZERO_NUMBER}((` },
    { offset: end, text: '))' },
  ];
}

/** A function that computes the term gives zero, or, if it works by side effect, does nothing. */
function disable(definition: Site): Insertion[] {
  const body = childOf(definition, 'body');
  if (!body) return [];
  if (!is(body, 'BlockStatement')) return wrap(body);
  const results = body.children.flatMap((statement) => (is(statement, 'ReturnStatement') ? statement.children : []));
  return results.length > 0 ? results.flatMap(wrap) : [{ offset: body.offset + 1, text: 'return;' }];
}

function insertionsFor({ site, computes }: Mention): Insertion[] {
  if (site.role === 'id' && site.parent && isFunction(site.parent)) return computes ? disable(site.parent) : [];
  const reference = site.role === 'property' && site.parent ? site.parent : site;
  const holder = reference.parent;
  const binding = bindingOf(holder);
  if (binding?.target !== reference || is(holder?.parent, 'ObjectPattern')) return [];
  if (is(holder, 'Property') && holder.node.shorthand) {
    return [{ offset: site.offset + site.node.end - site.node.start, text: ': 0' }];
  }
  if (isFunction(binding.value)) return computes ? disable(binding.value) : [];
  return wrap(binding.value);
}

function insert(html: string, insertions: Insertion[]): string {
  let done = 0;
  const pieces = insertions.map(({ offset, text }) => {
    const piece = html.slice(done, offset) + text;
    done = offset;
    return piece;
  });
  return pieces.join('') + html.slice(done);
}

/** For each term, the page with every value given to it replaced by zero. Throws `OverLimit` as the code score does. */
export function zeroEachTerm(html: string, terms: Term[]): Zeroed[] {
  const { sites, running, quoter } = readSource(html);
  // Entities make offsets inside an attribute unreliable.
  const editable = running.map(({ script }) => script).filter(({ verbatim }) => verbatim);
  const isEditable = ({ site: { offset } }: Mention): boolean =>
    editable.some(({ start, source }) => offset >= start && offset < start + source.length);

  return [...findMentions(sites, terms)].map(([term, mentions]) => {
    const edits = mentions.filter(isEditable).map(insertionsFor);
    const starts = edits.flatMap(([first]) => (first ? [first.offset] : []));
    const lines = [...new Set(quoter.quote(starts).flatMap(({ line }) => line ?? []))];
    const inOrder = edits.flat().sort((a, b) => a.offset - b.offset);
    return { term: term.name, lines, html: insert(html, inOrder) };
  });
}
