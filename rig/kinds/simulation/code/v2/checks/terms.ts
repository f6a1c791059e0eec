import type { Check } from '../../../../../records/score.js';
import type { Term } from '../../../rubric.js';
import { judgeMentions } from '../../v1/checks/terms.js';
import { findMentions } from '../../v1/mentions.js';
import type { Site } from '../../v1/tree.js';
import type { Source } from '../source.js';
import { findWasted } from '../wasted.js';

const MAY_COMPUTE = /^(Binary|Unary|Update|Assignment|Call)Expression$/;

/** As in `code/1`, but arithmetic that never runs, or whose result is thrown away, only names its terms. */
export function checkTerms({ sites, run, quoter }: Source, terms: Term[]): Check[] {
  if (terms.length === 0) return [];
  const wasted = findWasted(run.sites);
  const matters = (site: Site): boolean => run.has(site) && !wasted.has(site);
  const found = findMentions(
    sites.filter((site) => matters(site) || !MAY_COMPUTE.test(site.type)),
    terms,
  );
  for (const mention of [...found.values()].flat()) mention.computes &&= run.has(mention.site);
  return judgeMentions(found, quoter);
}
