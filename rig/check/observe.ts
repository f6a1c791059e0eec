import { pMapIterable } from 'p-map';
import { CHOICE_QUESTIONS, readChoice } from '../kinds/competence/choices.js';
import { MEASURE } from '../kinds/competence/controls.js';
import { rubricOf } from '../kinds/competence/rubric.js';
import { splitInlineReasoning } from '../kinds/inline-reasoning.js';
import type { DrawRecord } from '../records/draw.js';
import { type PlanRecord, slotAt } from '../records/plan.js';
import { type FilledSlot, READS_AT_ONCE } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { type Answer, type Observations, sameStratum, tallyAnswers, tallyChoices } from './decide/observations.js';
import type { Design } from './design.js';

/** Room for the tokens that end a turn, which are counted and not shown. */
const UNSHOWN_TOKENS = 16;

/** Null when there is no result: the request failed, or the grader did. That is never a wrong answer. */
function outcomeOf({ draw, score }: FilledSlot): Answer['outcome'] | null {
  if (draw.status === 'invalid') return 'cut_off';
  const measure = draw.status === 'valid' ? score?.measures[MEASURE] : undefined;
  if (measure?.state !== 'scored') return null;
  return measure.passed ? 'right' : 'wrong';
}

function hidesReasoning({ reasoningKind, usage }: DrawRecord, answer: Buffer): boolean {
  if (reasoningKind !== 'absent') return reasoningKind !== 'full';
  // A token is at least one byte, so a count above the answer's length was spent on something else.
  const shown = answer.length + UNSHOWN_TOKENS;
  const reasonsInline = splitInlineReasoning(answer.toString()).reasoning !== '';
  return (usage.output ?? 0) > shown || ((usage.reasoning ?? 0) > 0 && !reasonsInline);
}

/** What a run's draws and scores show. It reads blobs alone, so it works on someone else's archive. */
export async function observe(
  store: Store,
  plan: PlanRecord,
  design: Design,
  slots: AsyncIterable<FilledSlot>,
): Promise<Observations> {
  const answers: Answer[] = [];
  const choices = new Map<string, string[]>(
    design.choices > 0 ? Object.keys(CHOICE_QUESTIONS).map((name) => [name, []]) : [],
  );
  const read = async (slot: FilledSlot): Promise<{ slot: FilledSlot; answer: Buffer }> => ({
    slot,
    answer: await store.getBlob(slot.draw.answer),
  });

  for await (const { slot, answer } of pMapIterable(slots, read, { concurrency: READS_AT_ONCE })) {
    const { draw, entry } = slot;
    const rubric = rubricOf(slotAt(plan, entry.slot).task);
    if (rubric.role === 'choice') {
      const choice = draw.status === 'error' ? null : readChoice(answer.toString());
      if (choice !== null) choices.get(rubric.question)?.push(choice);
      continue;
    }
    const outcome = outcomeOf(slot);
    if (outcome === null) continue;
    // Some gateways report 0 when they do not count.
    const tokens = draw.usage.output || null;
    answers.push({
      generator: rubric.generator,
      level: rubric.level,
      outcome,
      tokens,
      hidden: hidesReasoning(draw, answer),
    });
  }
  const strata = design.strata.filter(
    (stratum, index, all) => all.findIndex((other) => sameStratum(other, stratum)) === index,
  );
  return {
    planned: design.items,
    tallies: tallyAnswers(strata, answers),
    choices: [...choices].map(([question, given]) => tallyChoices(question, given)),
  };
}
