import { splitInlineReasoning } from '../../inline-reasoning.js';
import { plainText } from './plain-text.js';

/** The result is at the end, and no right one is near this long. The limit bounds the time spent on a hostile answer. */
const CHARACTERS_READ = 16_000;

const BOXED = /\\boxed ?\{([^{}]*)\}/g;
/** "To verify the answer:" and "the answer is consistent with" speak of an answer, and give none. */
const AFTER_A_TASK = String.raw`(?<!\b(?:verify|check|confirm|find)(?:ing)? (?:the|my|our|this) )`;
const BEFORE_A_COMMENT = String.raw`(?! (?:consistent|valid|verified|confirmed|reasonable|plausible|\d+ (?:digits|letters|characters|words))\b)`;
const LABEL = new RegExp(
  [
    String.raw`${AFTER_A_TASK}\banswers?"? ?(?:\([^()]{0,30}\) ?)?[:=]`,
    String.raw`\b(?:answer|guess|option|candidate) #?\w ?:`,
    String.raw`\banswer is\b${BEFORE_A_COMMENT}:?`,
    '^#* ?(?:final )?answer$',
    '答案(?:[是为為]:?| ?:)',
  ].join('|'),
  'i',
);
const OPENS_WITH_LABEL = /^[\W\d]{0,6}(?:\w+ )?(?:answer|guess|option|candidate)(?: #?\w)? ?:|^答案/i;
const OFFERS_ANOTHER = new RegExp(
  [
    String.raw`^\W{0,4}(?:or|maybe|perhaps)\b(?!,? (?:in|you|I can) )`,
    String.raw`^\W{0,4}(?:alternative(?:ly|s?(?= ?:))|otherwise|possibly|it (?:could|might|may) (?:also )?be)\b`,
    String.raw`^\W{0,4}(?:second|third|next|other|another) (?:guess|possibilit)`,
    '^或',
  ].join('|'),
  'i',
);
const RETRACTS =
  /(?<!if )\bI made an? (?:mistake|error)|\bthat(?:['’]s| is| was) (?:wrong|incorrect)|\bcorrection:|\bactually,? it(?:['’]s| is)\b/i;
const ONLY_JOINS = /^\W{0,4}(?:or|and|或者?)\W{0,4}$/i;
const LIST_MARKER = /^(?:[-*•>]|\d{1,2}[.)]|\(?[a-eA-E]\)) (?=\S)/;
export const CORRECTS = /\b(?:wait|actually|correction|corrected|sorry|mistake|oops)\b/i;

/** What a line looks like in one form of answer. */
export interface LineTests {
  holdsValue(line: string): boolean;
  /** It holds a value and says nothing else. */
  isBareValue(line: string): boolean;
}

export interface FinalLines {
  /** `marked` by a label or a box, or else the `last_line` that holds a value. */
  rule: 'marked' | 'last_line';
  /** More than one where the answer offers several, one under another. */
  lines: string[];
}

/** The lines of an answer outside its reasoning, undecorated. Blank lines are dropped. */
export function visibleLines(answer: string): string[] {
  return plainText(splitInlineReasoning(answer).visibleText.trimEnd().slice(-CHARACTERS_READ))
    .split(/[\r\n]+/)
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter((line) => line !== '' && !ONLY_JOINS.test(line));
}

export const withoutListMarker = (line: string): string => line.replace(LIST_MARKER, '');
export const isListed = (line: string): boolean => LIST_MARKER.test(line);
export const isLabelled = (line: string): boolean => OPENS_WITH_LABEL.test(line) && !line.endsWith(':');

/** A label that stands alone, or leads up to a colon, belongs with the line below it. */
function joinLabels(lines: string[], { holdsValue }: LineTests): string[] {
  const joined: string[] = [];
  let waiting = false;
  for (const line of lines) {
    if (waiting) joined.pop();
    const whole: string = waiting ? `Answer: ${withoutListMarker(line)}` : line;
    const [, ...labelled] = whole.split(LABEL);
    const rest = labelled.at(-1)?.trim();
    waiting = rest === '' || (rest?.endsWith(':') === true && !holdsValue(rest));
    joined.push(whole);
  }
  return joined;
}

/** What a line marks as the answer, with "or" between several. Empty when it marks no value. */
function markedPart(line: string, { holdsValue }: LineTests): string {
  const [, ...labelled] = line.split(LABEL);
  const boxes = [...line.matchAll(BOXED)].map(([, content = '']) => content);
  const hedgedBox = boxes.length > 0 && /\bor\b/i.test(line);
  const parts = labelled.length > 0 ? labelled : hedgedBox ? [line] : boxes;
  const retracted = parts.slice(0, -1).findLastIndex((part) => RETRACTS.test(part));
  return parts
    .slice(retracted + 1)
    .map((part) => part.replace(BOXED, '$1').trim())
    .filter(holdsValue)
    .join(' or ');
}

/** Whether a line is an answer and no more. A box or an "answer is" in a longer line is a step of the working. */
function onlyStates(line: string, tests: LineTests): boolean {
  if (OPENS_WITH_LABEL.test(line)) return true;
  if (LABEL.test(line)) return tests.isBareValue(markedPart(line, tests));
  return /^\W*$/.test(withoutListMarker(line).replace(BOXED, ''));
}

function takeWhile(lines: string[], accept: (line: string) => boolean): string[] {
  const end = lines.findIndex((line) => !accept(line));
  return end < 0 ? lines : lines.slice(0, end);
}

function markedLines(lines: string[], tests: LineTests): string[] {
  const at = lines.findLastIndex((line) => markedPart(line, tests) !== '');
  const line = lines[at];
  if (line === undefined) return [];
  const retraction = lines.findLastIndex((each) => RETRACTS.test(each));
  const replacement = retraction > at ? lastLines(lines.slice(retraction), tests) : [];
  if (replacement.length > 0) return replacement;
  const above = CORRECTS.test(line) ? [] : takeWhile(lines.slice(0, at).reverse(), (each) => onlyStates(each, tests));
  const below = takeWhile(lines.slice(at + 1), (next) => tests.isBareValue(next) || OFFERS_ANOTHER.test(next));
  const marked = [line, ...above].map((each) => markedPart(each, tests));
  return [...marked, ...below.map(withoutListMarker)].filter(tests.holdsValue);
}

function lastLines(lines: string[], { holdsValue, isBareValue }: LineTests): string[] {
  const at = lines.findLastIndex(holdsValue);
  const line = lines[at];
  if (line === undefined) return [];
  const above = lines.slice(0, at).reverse();
  if (OFFERS_ANOTHER.test(line)) return [line, ...above.slice(0, 1)].map(withoutListMarker);
  return [line, ...(isBareValue(line) ? takeWhile(above, isBareValue) : [])].map(withoutListMarker);
}

/**
 * Where an answer gives its result. Working that comes earlier is ignored, and so is a result that it went on to
 * correct. Results that stand side by side are all returned, so that a list of guesses can be told from one answer.
 */
export function finalLines(lines: string[], tests: LineTests): FinalLines | null {
  const marked = markedLines(joinLabels(lines, tests), tests);
  if (marked.length > 0) return { rule: 'marked', lines: marked };
  const last = lastLines(lines, tests);
  return last.length > 0 ? { rule: 'last_line', lines: last } : null;
}
