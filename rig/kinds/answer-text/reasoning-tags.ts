import { findDocuments } from './documents.js';
import { after, before, beginsLine, type Span } from './finder.js';

const ELEMENT = '(?:think|thinking|reasoning|thought|seed:think)';

/** How model families mark reasoning in their text: an opening and a closing pattern each. */
const DIALECTS: [string, string][] = [
  [`<${ELEMENT}(?: [\\w-]{1,30}="[^"<>\\n]{0,80}"){0,4}>`, `</${ELEMENT}>`],
  [
    '(?:<\\|start\\|>assistant)?<\\|channel\\|>(?:analysis|commentary)(?:<\\|message\\|>)?',
    '(?:<\\|end\\|>)?(?:<\\|start\\|>assistant)?<\\|channel\\|>final(?: ?<\\|constrain\\|>\\w{1,20})?(?:<\\|message\\|>)?',
  ],
  // The harmony format again, from a server that drops special tokens.
  ['^analysis(?=[a-z]{1,12} )', 'assistantfinal'],
  ['\\[THINK\\]', '\\[/THINK\\]'],
  ['◁think▷', '◁/think▷'],
  ['<\\|channel>thought', '<channel\\|>'],
  ['<\\|(?:begin_of_thought|START_THINKING)\\|>', '<\\|(?:end_of_thought|END_THINKING)\\|>'],
];

const TAG = new RegExp(DIALECTS.flatMap((pair) => pair.map((pattern) => `(${pattern})`)).join('|'), 'gi');

export interface ReasoningTag extends Span {
  opens: boolean;
  /** Equal for an opening tag and the tag that closes it. */
  family: string;
  beginsLine: boolean;
  /** It begins a line, or follows a full stop or a special token, so it is a mark even if nothing closes it. */
  standsApart: boolean;
  /** It stands in the middle of a sentence, as when the model talks about the tag. */
  inSentence: boolean;
}

function isQuoted(text: string, tag: Span): boolean {
  // Neither a fence nor the apostrophe of "let's" is a quotation mark.
  const marksOf = (line = ''): string => line.replace(/`{3,}|\w'\w/g, '');
  const left = marksOf(before(text, tag.start).split('\n').at(-1));
  const right = marksOf(after(text, tag.end).split('\n')[0]);
  const isUnpaired = (mark: string, side: string): boolean => side.split(mark).length % 2 === 0;
  // A mark that ends a word opens nothing: 5" pipes, the balls' spin.
  const opens = (mark: string): boolean => left.endsWith(mark) || !/\w/.test(left.charAt(left.lastIndexOf(mark) - 1));
  const closes = (mark: string): boolean => isUnpaired(mark, right) || (left.endsWith(mark) && right.startsWith(mark));
  return ['"', "'", '`'].some((mark) => isUnpaired(mark, left) && opens(mark) && closes(mark));
}

/** The reasoning tags of an answer, without those that are quoted or are part of a finished HTML document. */
export function findReasoningTags(text: string): ReasoningTag[] {
  if (text.search(TAG) < 0) return [];
  const documents = findDocuments(text).filter((document) => document.ending === 'end_tag' && !document.interrupted);
  const tags: ReasoningTag[] = [];
  let next = 0;
  for (const match of text.matchAll(TAG)) {
    const span = { start: match.index, end: match.index + match[0].length };
    while ((documents[next]?.end ?? Infinity) <= span.start) next++;
    if ((documents[next]?.start ?? Infinity) < span.start || isQuoted(text, span)) continue;
    const group = match.slice(1).findIndex((captured) => captured !== undefined);
    tags.push({
      ...span,
      opens: group % 2 === 0,
      family: group < 2 ? match[0].replace(/\/| [^>]*/g, '').toLowerCase() : String(Math.floor(group / 2)),
      beginsLine: beginsLine(text, span.start),
      standsApart: beginsLine(text, span.start) || /([.!?] ?|\|>(assistant)?)$/.test(before(text, span.start)),
      inSentence: text[span.start - 1] === ' ' && /^(,| [a-z])/.test(text.slice(span.end, span.end + 2)),
    });
  }
  return tags;
}
