import * as z from 'zod';
import type { Check } from '../../../records/score.js';
import type { ArtifactPage } from '../browser/browser.js';
import { PageFault } from '../browser/faults.js';
import { changedPixels, type Picture } from '../browser/picture.js';
import { SECONDS_LEFT_ALONE } from './meter/prices.js';
import { RULES } from './meter/rules.js';
import { PICTURE_CHECK } from './names.js';
import { FAULTS } from './run-trial.js';
import { callMeter, type MeteredArtifact, readable, visitMetered } from './visit.js';

/** Frames between looks. Most pages pass at the first, and one that opens with a pause has five seconds. */
const STAGES = [6, 24, 90, 180];
const FEWEST_PIXELS = 12;

const message = z.string().transform(readable).nullable();
const progressSchema = z.object({ advanced: z.boolean(), broke: message, error: message });

export function pictureCheck(passed: boolean, text: string): Check {
  return { id: PICTURE_CHECK, points: passed ? 1 : 0, max: 1, evidence: [{ text }] };
}

/** The prompt sets no limit on a page's own demonstration, so a heavy one is worth nothing either way. */
const UNTOLD: Check = {
  ...pictureCheck(false, 'Left alone, the page did so much work in its first frames that it was not watched further.'),
  max: 0,
};

async function watch(page: ArtifactPage, seen: Picture[]): Promise<Check> {
  const loaded = await callMeter(page, 'load', [], progressSchema);
  if (loaded.broke !== null) return pictureCheck(false, loaded.broke);
  let progress = await callMeter(page, 'runFrames', [1], progressSchema);
  const first = await page.picture();
  let changed = false;
  for (const frames of STAGES) {
    progress = await callMeter(page, 'runFrames', [frames], progressSchema);
    // A page may plan for as long as it likes when left alone; it is watched until it has spent its allowance.
    if (progress.broke !== null && progress.broke !== RULES.budget) return pictureCheck(false, progress.broke);
    const latest = await page.picture();
    seen.push(latest);
    changed ||= changedPixels(first, latest, undefined, FEWEST_PIXELS) >= FEWEST_PIXELS;
    if (changed && progress.advanced)
      return pictureCheck(true, 'Left alone, the page advances its state and its picture changes.');
    if (progress.broke !== null) return UNTOLD;
  }
  const lack = progress.advanced ? "the page's picture does not change" : 'the page does not advance its state';
  return pictureCheck(false, `Left alone, ${lack}.${progress.error ? ` It threw ${progress.error}` : ''}`);
}

/** Whether the page, left alone on the counted clock, shows a simulation. `picture` is the last that it showed. */
export async function examinePicture(artifact: MeteredArtifact): Promise<{ check: Check; picture?: Picture }> {
  const seen: Picture[] = [];
  const budget = Math.max(artifact.budget, SECONDS_LEFT_ALONE);
  try {
    return { check: await visitMetered({ ...artifact, budget }, (page) => watch(page, seen)), picture: seen.at(-1) };
  } catch (error) {
    if (error instanceof PageFault) return { check: pictureCheck(false, FAULTS[error.reason]) };
    throw error;
  }
}
