import { CORRECTS, withoutListMarker } from './final-lines.js';
import type { Mention, Reader } from './reader.js';

const HEDGE =
  /\b(?:or|either|maybe|perhaps|possibly|between|alternatively|otherwise|guesses|if not|might|(?:could|may) (?:also )?be)\b|\bA[:)] .{1,200} B[:)] |或|也许|可能/i;
const REMARK = /\([^()]*\)/g;
const EXPLAINS = /\b(?:because|since|positions?|which|where)\b|≈|\\approx/i;
const LEADS_TO_RESULT = /[=:→是为為]|->|等于|\b(?:is|are|be|equals?|gives?|get|appears|occurs)\b/gi;
const DENIED = /(?:\bnot|n['’]t|≠|!=|不是|at (?:least|most)|(?:more|less|fewer) than|the day (?:after|before)) ?$/i;
const SIZE = /^ (?:words|letters|characters|digits)\b/i;
const OPERATOR = /^ ?(?:[+*×^/]|[-x] )[ (]{0,2}\d/;

const distinct = (found: Mention[]): string[] => [...new Set(found.map(({ value }) => value))];

/** Whether a line holds values and nothing else that says anything. */
export function isBareValue(line: string, read: Reader): boolean {
  const text = withoutListMarker(line);
  const found = read(text);
  const gaps = found.map(({ start }, index) => text.slice(found[index - 1]?.end ?? 0, start));
  const rest = [...gaps, text.slice(found.at(-1)?.end)].join(' ');
  return found.length > 0 && !/[\p{L}\p{N}=+*×→>]/u.test(rest.replace(/\b(?:and|or)\b/gi, ''));
}

type Narrowing = (found: Mention[]) => Mention[];

function remarkTest(line: string): (mention: Mention) => boolean {
  const inRemark = new Uint8Array(line.length);
  for (const { index, 0: remark } of line.matchAll(REMARK)) inRemark.fill(1, index, index + remark.length);
  return ({ start }) => inRemark[start] === 1;
}

/** "42. I checked it in 2 ways." */
function openingSentence(line: string): Narrowing {
  return (found) =>
    found.filter(
      ({ start, end }) => start <= 1 && /^["']?[.!] [A-Z]/.test(line.slice(end, end + 4)) && !CORRECTS.test(line),
    );
}

/** "42, which is 6 times 7", but not "6 times 7, which is 42". */
function beforeExplanation(line: string): Narrowing {
  const explanation = line.search(EXPLAINS);
  return (found) => {
    const before = found.filter(({ start }) => start < explanation);
    return distinct(before).length === 1 ? before : [];
  };
}

/** "6 times 7 is 42." */
function afterLastLead(line: string): Narrowing {
  return (found) => {
    const lead = [...line.slice(0, found.at(-1)?.start).matchAll(LEADS_TO_RESULT)].at(-1)?.index ?? -1;
    return found.filter(({ start }) => start > lead);
  };
}

/** The values that a line puts forward as its result. One is an answer; several are guesses. */
export function statedValues(line: string, read: Reader, given: string[]): string[] {
  const all = read(line);
  const isRemark = remarkTest(line);
  const isGiven = ({ value }: Mention): boolean => given.includes(value);
  const offered = distinct(all.filter((mention) => !(isGiven(mention) && isRemark(mention))));
  if (offered.length > 1 && (HEDGE.test(line) || isBareValue(line, read))) return offered;

  // Each step sets aside mentions that are not the result, unless that would leave none.
  const steps: Narrowing[] = [
    (found) => found.filter((mention) => !isGiven(mention)),
    (found) => found.filter((mention) => !isRemark(mention)),
    openingSentence(line),
    beforeExplanation(line),
    afterLastLead(line),
    (found) => found.filter(({ end }) => !SIZE.test(line.slice(end, end + 12))),
  ];
  let left = all.filter(({ start }) => !DENIED.test(line.slice(Math.max(0, start - 16), start)));
  for (const step of steps) {
    const fewer = step(left);
    if (fewer.length > 0) left = fewer;
  }
  // "12 + 3" states a sum and not 12, even when the 3 comes from the question.
  return [...new Set(left.map(({ value, end }) => value + (OPERATOR.exec(line.slice(end, end + 8))?.[0] ?? '')))];
}
