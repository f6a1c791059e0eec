import { withoutListMarker } from './final-lines.js';
import type { Mention, Reader } from './reader.js';

const HEDGE = /\b(?:or|either|maybe|perhaps|possibly|between)\b|或|也许|可能/i;
const REMARK = /\([^()]*\)|\b(?:because|since|at positions?|which|where)\b.*/gi;
const LEADS_TO_RESULT = /[=:→是为為]|->|等于|\b(?:is|are|be|equals?|gives?|get|appears|occurs)\b/gi;
const DENIED = /(?:\bnot|n['’]t|≠|!=|不是) ?$/i;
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

/** The values that a line puts forward as its result. One is an answer; several are guesses. */
export function statedValues(line: string, read: Reader, given: string[]): string[] {
  const all = read(line);
  if (HEDGE.test(line) || isBareValue(line.replace(/\([^()]*\)/g, 'x'), read)) {
    if (distinct(all).length > 1) return distinct(all);
  }
  const remarks = [...line.matchAll(REMARK)];
  const leads = [...line.matchAll(LEADS_TO_RESULT)].map((match) => match.index);
  const asserted = all.filter(({ start }) => !DENIED.test(line.slice(Math.max(0, start - 5), start)));
  // Each step sets aside mentions that are not the result, unless that would leave none.
  const steps: ((found: Mention[]) => Mention[])[] = [
    (found) => found.filter(({ value }) => !given.includes(value)),
    (found) =>
      found.filter(({ start }) => !remarks.some(({ index, 0: text }) => start > index && start < index + text.length)),
    (found) => {
      const lead = leads.findLast((index) => index < (found.at(-1)?.start ?? 0)) ?? -1;
      return found.filter(({ start }) => start > lead);
    },
  ];
  const left = steps.reduce((found, step) => {
    const fewer = step(found);
    return fewer.length > 0 ? fewer : found;
  }, asserted);
  // "12 + 3" states a sum, not 12, even when 3 comes from the question.
  return distinct(
    left.map((mention) => {
      const operation = OPERATOR.exec(line.slice(mention.end, mention.end + 8));
      return operation ? { ...mention, value: mention.value + operation[0] } : mention;
    }),
  );
}
