import { splitInlineReasoning } from '../../inline-reasoning.js';
import { plainText } from './plain-text.js';

/** An answer is at the end, and no right one is near this long. The limit bounds the time spent on a hostile one. */
const CHARACTERS_READ = 24_000;

const BOXED = /\\boxed ?\{([^{}]*)\}/g;
const LABEL = /\banswers? ?(?:\([^()]{0,30}\) ?)?[:=]|\banswer is\b:?|^#* ?(?:final )?answer$|答案(?:[是为為]:?| ?:)/i;
const OFFERS_ANOTHER =
  /^\W{0,4}(?:or|alternatively|otherwise|maybe|perhaps|possibly|it (?:could|might|may) (?:also )?be)\b|^或/i;
const ONLY_JOINS = /^\W{0,4}(?:or|and|或者?)\W{0,4}$/i;
const LIST_MARKER = /^(?:[-*•>]|\d{1,2}[.)]) (?=\S)/;
const CORRECTS = /\b(?:wait|actually|correction|corrected|sorry|mistake|oops)\b/i;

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

/** What a line marks as the answer: empty for a label that stands alone, null for a line that marks nothing. */
function markedPart(line: string): string | null {
  const label = LABEL.exec(line);
  if (label)
    return line
      .slice(label.index + label[0].length)
      .replace(BOXED, '$1')
      .trim();
  const boxes = [...line.matchAll(BOXED)];
  if (boxes.length === 0) return null;
  return /\bor\b/i.test(line) ? line.replace(BOXED, '$1') : boxes.map((box) => box[1]).join(' or ');
}

function takeWhile(lines: string[], accept: (line: string) => boolean): string[] {
  const end = lines.findIndex((line) => !accept(line));
  return end < 0 ? lines : lines.slice(0, end);
}

/**
 * Where an answer gives its result. Working that comes earlier is ignored, and so is a result that it went on to
 * correct. Results that stand side by side are all returned, so that a list of guesses can be told from one answer.
 */
export function finalLines(
  lines: string[],
  isBareValue: (line: string) => boolean,
  holdsValue: (line: string) => boolean = () => true,
): FinalLines | null {
  const parts = lines.map(markedPart);
  const marked = lines.findLastIndex((_, index) => {
    const part = parts[index] ?? null;
    return part !== null && (holdsValue(part) || (/^$|:$/.test(part) && holdsValue(lines[index + 1] ?? '')));
  });
  const unmarked = (index: number): string => withoutListMarker(parts[index] || lines[index] || '');

  if (marked >= 0) {
    const part = parts[marked] ?? '';
    const at = part !== '' && holdsValue(part) ? marked : marked + 1;
    const before = CORRECTS.test(lines[marked] ?? '') ? [] : parts.slice(0, marked).map((text) => text ?? '');
    const earlier = takeWhile(before.toReversed(), (text) => text !== '');
    const later = takeWhile(lines.slice(at + 1), (line) => isBareValue(line) || OFFERS_ANOTHER.test(line));
    return { rule: 'marked', lines: [unmarked(at), ...earlier, ...later.map(withoutListMarker)] };
  }

  const last = lines.findLastIndex(holdsValue);
  const line = lines[last];
  if (line === undefined) return null;
  const above = lines.slice(0, last).toReversed();
  const rivals = OFFERS_ANOTHER.test(line) ? above.slice(0, 1) : isBareValue(line) ? takeWhile(above, isBareValue) : [];
  return { rule: 'last_line', lines: [line, ...rivals].map(withoutListMarker) };
}
