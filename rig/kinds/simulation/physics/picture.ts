import * as z from 'zod';
import type { Check } from '../../../records/score.js';
import type { ArtifactPage } from '../browser/browser.js';
import { changedPixels, type Picture } from '../browser/picture.js';
import { type Plan, recordingSchema } from './plan.js';
import { callDriver } from './remote.js';

// Enough for a loop that draws ten times a second.
const FRAMES = 7;
const FEWEST_PIXELS = 12;

export interface Pose {
  params: Plan['picture']['starts'][number];
  dt: number;
  steps: number;
}

export interface Shot {
  picture: Picture;
  /** Whether the page's own loop changed the state that the hook reports. */
  advances: boolean;
  fault: string | null;
}

export interface PictureVerdict {
  /** Null when the page does not draw the same picture twice, and nothing can be told from a difference. */
  follows: boolean | null;
  why: string;
  pictures: Record<string, Picture>;
}

export function posesOf({ picture: { starts, dt, steps } }: Plan): Record<'posed' | 'earlier' | 'other', Pose> {
  return {
    posed: { params: starts[0], dt, steps },
    earlier: { params: starts[0], dt, steps: 1 },
    other: { params: starts[1], dt, steps },
  };
}

async function loopAdvancesState(page: ArtifactPage): Promise<boolean> {
  const before = await callDriver(page, 'stateText', [], z.string().nullable());
  await page.step(FRAMES);
  const after = await callDriver(page, 'stateText', [], z.string().nullable());
  return before !== null && after !== null && before !== after;
}

/** Puts a freshly loaded page into a state through its hook, lets its own loop draw, and takes the picture. */
export async function shoot(page: ArtifactPage, { params, dt, steps }: Pose): Promise<Shot> {
  await callDriver(page, 'hideReadouts', [], z.unknown());
  const advancesAtStart = await loopAdvancesState(page);
  await callDriver(page, 'scrollToStage', [], z.unknown());
  const instructions = { params, dt, stride: steps, fields: [], samples: 2 };
  const { fault } = await callDriver(page, 'record', [instructions], recordingSchema);
  const advancesAfterReset = await loopAdvancesState(page);
  return { picture: await page.picture(), advances: advancesAtStart || advancesAfterReset, fault };
}

/**
 * Loads of one page share their clock and their random numbers, so trails and decoration come out alike, and only the
 * state can make the pictures differ. They must differ at another time, which a picture of the parameters does not,
 * and from another start, which a picture of the clock does not.
 */
export async function examinePicture(
  plan: Plan,
  posed: Shot,
  shootAfresh: (pose: Pose) => Promise<Shot>,
): Promise<PictureVerdict> {
  const pictures: PictureVerdict['pictures'] = { posed: posed.picture };
  const found = (follows: boolean | null, why: string): PictureVerdict => ({ follows, why, pictures });
  if (posed.fault !== null) return found(false, posed.fault);
  if (!posed.advances)
    return found(false, "The page's own animation does not advance the state that the hook reports.");

  const poses = posesOf(plan);
  const changes: number[] = [];
  for (const [name, when] of [
    ['earlier', 'at another time'],
    ['other', 'from another start'],
  ] as const) {
    const { picture, fault } = await shootAfresh(poses[name]);
    if (fault !== null) return found(false, fault);
    pictures[name] = picture;
    const changed = changedPixels(posed.picture, picture);
    if (changed < FEWEST_PIXELS) return found(false, `Text aside, the picture is the same ${when}.`);
    changes.push(changed);
  }

  const noise = changedPixels(posed.picture, (await shootAfresh(poses.posed)).picture);
  const counts = `${changes[0]} pixels differ at another time, ${changes[1]} from another start, ${noise} in the same state.`;
  if (Math.min(...changes) > 2 * noise) return found(true, counts);
  return found(null, `The page does not draw the same picture twice: ${counts}`);
}

/** A finding that tells nothing is worth nothing either way. */
export function pictureCheck({ follows, why }: Pick<PictureVerdict, 'follows' | 'why'>): Check {
  return { id: 'picture', points: follows ? 1 : 0, max: follows === null ? 0 : 1, evidence: [{ text: why }] };
}
