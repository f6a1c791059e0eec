import { type Facet, facetsIn, type Narrowing, tag } from '../../holdings/facets.js';

// The browser reads this too.

/** What readers call each value of a facet, by tag. */
export type Labels = Pick<ReadonlyMap<string, string>, 'get'>;

export interface Condition {
  facet: Facet;
  text: string;
}

const LEADS: Record<Facet, string> = {
  board: 'Counted on the board',
  stale: 'Needs rescoring for the board',
  run: 'Run',
  entrant: 'Model',
  model: 'Model',
  task: 'Task',
  version: 'Version of the task',
  outcome: 'Outcome',
  verdict: 'Counted as',
  check: 'Failing check',
  failure: 'Kind of failure',
  scored: 'In the mean of',
  rated: 'Rated',
};

/** Only words that the archive knows, or a link could put any words on the page. */
export function labelIn(labels: Labels, facet: Facet, value: string): string {
  return labels.get(tag(facet, value)) ?? 'none in this archive';
}

/** A list of draws in words. `subject` is such as "a on Pendulum", and is empty unless one model or task is named. */
export function describe(narrowing: Narrowing, labels: Labels): { subject: string; conditions: Condition[] } {
  const given = facetsIn(narrowing);
  const named = given.flatMap(([facet, [value = '', another]]) =>
    ['entrant', 'model', 'task'].includes(facet) && !another ? (labels.get(tag(facet, value)) ?? []) : [],
  );
  const conditions = given.map(([facet, values]) => {
    const lead = facet === 'stale' && given[0]?.[0] === 'board' ? `Or ${LEADS.stale.toLowerCase()}` : LEADS[facet];
    return { facet, text: `${lead}: ${values.map((value) => labelIn(labels, facet, value)).join(' or ')}` };
  });
  return { subject: named.join(' on '), conditions };
}
