import * as z from 'zod';
import { normalQuantile } from '../../stats/distributions.js';
import { rounded } from './limits.js';
import { type Choices, total } from './observations.js';

/** Wide enough for a quantised copy and too narrow for another model. `npm run bench -- competence-power` tries both. */
export const IDENTITY_MARGIN = 0.25;

export const FEWEST_ANSWERS = 3;
/** A host cannot choose the questions that it is judged on by failing the others. */
const FEWEST_QUESTIONS_SHARE = 0.8;
/** With fewer pairs of equal answers than this, no habit has shown itself. */
const FEWEST_REPEATS = 30;

export const identitySchema = z.object({
  verdict: z.enum(['confirmed', 'mismatch', 'inconclusive']),
  margin: z.number(),
  questions: z.int(),
  answers: z.int(),
  /** From 0 for the same habits to 1 for no choice in common, with a 95% interval. Null with too few answers. */
  distance: z.object({ estimate: z.number(), low: z.number(), high: z.number() }).nullable(),
});
export type Identity = z.infer<typeof identitySchema>;

type Counts = Map<string, number>;
type Question = [baseline: Counts, endpoint: Counts];

const size = (counts: Counts): number => total([...counts.values()], (count) => count);
const repeats = (counts: Counts): number => total([...counts.values()], (count) => (count * (count - 1)) / 2);

/** The chance that two answers are equal: from opposite sides, and, on average, from the same side. */
function agreement([left, right]: Question): { across: number; within: number } {
  const selfAgreement = (counts: Counts): number => (2 * repeats(counts)) / (size(counts) * (size(counts) - 1));
  const matches = total([...left], ([choice, count]) => count * (right.get(choice) ?? 0));
  return { across: matches / (size(left) * size(right)), within: (selfAgreement(left) + selfAgreement(right)) / 2 };
}

/**
 * The unbiased squared maximum mean discrepancy with an equal-or-not kernel, summed over the questions and divided by
 * its largest possible value. Its variance comes from leaving out one answer at a time.
 */
function estimateDistance(questions: Question[]): { estimate: number; variance: number } {
  const agreements = questions.map(agreement);
  const across = total(agreements, (question) => question.across);
  const within = total(agreements, (question) => question.within);

  const varianceFrom = (question: Question, side: 0 | 1): number => {
    const [counts, before] = [question[side], agreement(question)];
    const leftOut = [...counts].map(([choice, count]) => {
      const fewer = new Map(counts).set(choice, count - 1);
      const after = agreement(side === 0 ? [fewer, question[1]] : [question[0], fewer]);
      return { count, ratio: (across - before.across + after.across) / (within - before.within + after.within) };
    });
    const answers = size(counts);
    const centre = total(leftOut, ({ count, ratio }) => count * ratio) / answers;
    return (total(leftOut, ({ count, ratio }) => count * (ratio - centre) ** 2) * (answers - 1)) / answers;
  };
  const variance = total(questions, (question) => varianceFrom(question, 0) + varianceFrom(question, 1));
  // With no choice in common, leaving one out changes nothing. Yet one more matching pair could always have come.
  const onePair = Math.max(...questions.map(([left, right]) => 1 / (size(left) * size(right)))) / within;
  return { estimate: 1 - across / within, variance: Math.max(variance, onePair ** 2) };
}

/** One answer to most questions is a refusal or a stock phrase. Two models can share that and nothing else. */
function hasStockAnswer(choices: readonly Choices[]): boolean {
  const commonest = choices.map(({ counts }) => counts[0]?.[0]);
  return commonest.some(
    (choice) => commonest.filter((other) => other === choice).length > Math.max(1, choices.length / 2),
  );
}

/** Does the endpoint share the baseline's preferences? Silence confirms nothing: the whole interval must fit. */
export function testIdentity(baseline: readonly Choices[], endpoint: readonly Choices[]): Identity {
  const known = baseline.filter(({ counts }) => size(new Map(counts)) >= FEWEST_ANSWERS);
  const questions = known
    .map(
      ({ question, counts }): Question => [
        new Map(counts),
        new Map(endpoint.find((own) => own.question === question)?.counts),
      ],
    )
    .filter(([, own]) => size(own) >= FEWEST_ANSWERS);
  const sample = {
    margin: IDENTITY_MARGIN,
    questions: questions.length,
    answers: total(questions, ([, own]) => size(own)),
  };
  const tooFew =
    questions.length < FEWEST_QUESTIONS_SHARE * baseline.length || total(questions.flat(), repeats) < FEWEST_REPEATS;
  if (tooFew) return { verdict: 'inconclusive', ...sample, distance: null };

  const { estimate, variance } = estimateDistance(questions);
  const reach = normalQuantile(0.975) * Math.sqrt(variance);
  const onScale = (value: number): number => rounded(Math.min(1, Math.max(0, value)));
  const distance = {
    estimate: onScale(estimate),
    low: onScale(estimate - reach),
    high: onScale(Math.max(0, estimate) + reach),
  };
  if (distance.high < IDENTITY_MARGIN) {
    if (hasStockAnswer(known)) return { verdict: 'inconclusive', ...sample, distance: null };
    return { verdict: 'confirmed', ...sample, distance };
  }
  return { verdict: distance.low > IDENTITY_MARGIN ? 'mismatch' : 'inconclusive', ...sample, distance };
}
