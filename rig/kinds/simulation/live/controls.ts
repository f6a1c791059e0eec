import type { Evidence } from '../../../records/score.js';
import type { ArtifactPage } from '../browser/artifact-page.js';
import { firstDeparture, openScene, type Shot, shootAt } from './film.js';
import { findInputs, type Input } from './inputs.js';
import { differ, type Mask } from './masks.js';

/** What came of using a page's controls. */
export interface Trial {
  tried: string[];
  /** Some of them are form controls, which ought to do something. */
  promised: boolean;
  answered: boolean;
  /** What went wrong only once they were used. */
  errors: Evidence[];
  /** For a page that stood still: the input that set it going, and pictures of it moving. */
  started?: { by: string; shots: Shot[] };
}

const ANSWER_FRAMES = 10;
/** After an input, motion must still be there between these two moments to count as the simulation running. */
const LASTING_FRAMES = [47, 37] as const;

export function untriedTrial(inputs: Input[]): Trial {
  const promised = inputs.some((input) => input.promised);
  return { tried: inputs.map(({ label }) => label), promised, answered: false, errors: [] };
}

/**
 * For a page that moves by itself, where any two pictures differ. It is run again from the start with its controls
 * used, and compared with the run in which they were not.
 */
export async function tryAgainstFilm(page: ArtifactPage, film: Shot[], mask: Mask): Promise<Trial> {
  await openScene(page);
  const inputs = await findInputs(page);
  for (const input of inputs) await input.use();
  const answered = (await firstDeparture(page, film, mask)) !== null;
  await page.refreshLog();
  return { ...untriedTrial(inputs), answered, errors: page.log.errors };
}

/** For a page that stands still, where any change is an answer, and one of the inputs may be its start button. */
export async function tryOneByOne(
  page: ArtifactPage,
  inputs: Input[],
  still: Shot,
  masks: { answer: Mask; motion: Mask },
): Promise<Trial> {
  const trial = { ...untriedTrial(inputs), tried: [] as string[] };
  let before = still;
  for (const input of inputs) {
    if (trial.answered && !input.mayStart) continue;
    trial.tried.push(input.label);
    await input.use();
    const after = await shootAt(page, page.frame + ANSWER_FRAMES);
    if (!differ(before.picture, after.picture, masks.answer)) continue;
    trial.answered = true;
    before = after;
    if (!input.mayStart) continue;
    const later = await shootAt(page, page.frame + LASTING_FRAMES[0]);
    before = await shootAt(page, page.frame + LASTING_FRAMES[1]);
    if (differ(later.picture, before.picture, masks.motion)) {
      trial.started = { by: input.label, shots: [after, later, before] };
      break;
    }
  }
  await page.refreshLog();
  return { ...trial, errors: page.log.errors };
}
