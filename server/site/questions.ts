// An export keeps a page for as long as what the page read stays the same. A page that reads the list of runs or the
// boards is made again every time. These two let it depend on less, and a live page pays nothing for them.
import type { Holdings } from '../holdings/holdings.js';

export type Question<Args extends string[], Answer> = (holdings: Holdings, ...args: Args) => Answer;

/** Whoever answers for holdings that an export is watching. */
export interface Answerer {
  aside(name: string, args: string[]): unknown;
  lasting(name: string, args: string[]): Promise<unknown>;
}

export const ANSWERERS = new WeakMap<Holdings, Answerer>();
export const QUESTIONS = new Map<string, Question<string[], unknown>>();

function question<Args extends string[], Answer>(
  kind: keyof Answerer,
  name: string,
  answer: Question<Args, Answer>,
): Question<Args, Answer> {
  if (QUESTIONS.has(name)) throw new Error(`Two questions are named "${name}".`);
  QUESTIONS.set(name, answer as Question<string[], unknown>);
  return (holdings, ...args) => {
    const answerer = ANSWERERS.get(holdings);
    return answerer ? (answerer[kind](name, args) as Answer) : answer(holdings, ...args);
  };
}

/**
 * A cheap question about the whole site, whose answer JSON can hold. A page that asks it depends on the answer alone,
 * and each export asks again.
 */
export function aside<Args extends string[], Answer>(
  name: string,
  answer: Question<Args, Answer>,
): Question<Args, Answer> {
  return question('aside', name, answer);
}

/** A costly question about a few runs, whose answer is plain data. An export keeps it as it keeps a page. */
export function lasting<Args extends string[], Answer>(
  name: string,
  answer: Question<Args, Promise<Answer>>,
): Question<Args, Promise<Answer>> {
  return question('lasting', name, answer);
}
