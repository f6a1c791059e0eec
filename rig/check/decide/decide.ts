import * as z from 'zod';
import { accuracySchema, testAccuracy } from './accuracy.js';
import { kindResultSchema, resultsByKind } from './by-kind.js';
import { identitySchema, testIdentity } from './identity.js';
import { lengthSchema, testLength } from './length.js';
import { tooManyUnanswered } from './limits.js';
import { type Observations, pairUp, total } from './observations.js';

export const decisionSchema = z.object({
  /** `not_tested` when only identity was asked for. */
  verdict: z.enum(['consistent', 'degraded', 'inconclusive', 'not_tested']),
  /** Why it is not `consistent`. */
  reasons: z.array(z.enum(['accuracy', 'length', 'unanswered', 'nothing_testable'])),
  /** The endpoint was not confirmed to be the model of the baseline. */
  indicative: z.boolean(),
  items: z.object({ planned: z.int(), answered: z.int(), cutOff: z.int(), hiddenReasoning: z.int() }),
  accuracy: accuracySchema,
  length: lengthSchema,
  identity: identitySchema,
  kinds: z.array(kindResultSchema),
});
export type Decision = z.infer<typeof decisionSchema>;

function verdictOf({
  items,
  accuracy,
  length,
}: Pick<Decision, 'items' | 'accuracy' | 'length'>): Pick<Decision, 'verdict' | 'reasons'> {
  if (items.planned === 0) return { verdict: 'not_tested', reasons: [] };
  if (tooManyUnanswered(items.answered, items.planned)) return { verdict: 'inconclusive', reasons: ['unanswered'] };
  const reasons: Decision['reasons'] = [];
  if (accuracy.failed) reasons.push('accuracy');
  if (length.state === 'tested' && length.failed) reasons.push('length');
  if (reasons.length > 0) return { verdict: 'degraded', reasons };
  // Passing means nothing where no answers could have failed.
  const couldFail = accuracy.line > 0 || (length.state === 'tested' && length.power >= 0.01);
  return couldFail ? { verdict: 'consistent', reasons } : { verdict: 'inconclusive', reasons: ['nothing_testable'] };
}

/** The whole decision of a check, from what the baseline and the endpoint were seen to do. */
export function decide(baseline: Observations, endpoint: Observations, maxTokens: number): Decision {
  const pairs = pairUp(baseline.tallies, endpoint.tallies);
  const accuracy = testAccuracy(pairs);
  const length = testLength(pairs, maxTokens);
  const identity = testIdentity(baseline.choices, endpoint.choices);
  const items = {
    planned: endpoint.planned,
    answered: accuracy.answered,
    cutOff: total(pairs, (pair) => pair.endpoint.cutOff),
    hiddenReasoning: total(pairs, (pair) => pair.endpoint.hidden),
  };
  return {
    ...verdictOf({ items, accuracy, length }),
    indicative: identity.verdict !== 'confirmed',
    items,
    accuracy,
    length,
    identity,
    kinds: resultsByKind(pairs, maxTokens),
  };
}
