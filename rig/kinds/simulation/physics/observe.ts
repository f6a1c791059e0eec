import * as z from 'zod';
import type { ArtifactPage, Browser } from '../browser/browser.js';
import { PageFault } from '../browser/faults.js';
import type { View } from '../view/view.js';
import { instructionsFor } from './hook.js';
import { HOOK_NAME } from './names.js';
import { examinePicture, type PictureVerdict, posesOf, type Shot, shoot } from './picture.js';
import { type Plan, type Recording, recordingSchema } from './plan.js';
import { callDriver } from './remote.js';

/** What the page did, or why it gave nothing to judge. */
export type Observation = { recordings: Recording[]; picture: PictureVerdict } | { nothing: string; hasHook: boolean };

const NO_HOOK = `The page has no window.${HOOK_NAME} with reset, step and state.`;

async function hasHookOnceStarted(page: ArtifactPage): Promise<boolean> {
  await page.step(2);
  return callDriver(page, 'hasHook', [], z.boolean());
}

/** Puts the artifact through the plan. */
export async function observe(browser: Browser, view: View | null, seed: string, plan: Plan): Promise<Observation> {
  if (!view) return { nothing: 'The answer holds no file.', hasHook: false };
  let hasHook = false;
  try {
    const first = await browser.visit(view, { seed }, async (page) => {
      hasHook = await hasHookOnceStarted(page);
      if (!hasHook) return null;
      const shot = await shoot(page, posesOf(plan).posed);
      const recordings: Recording[] = [];
      for (const trial of plan.trials) {
        recordings.push(await callDriver(page, 'record', [instructionsFor(trial)], recordingSchema));
      }
      return { shot, recordings };
    });
    if (!first) return { nothing: NO_HOOK, hasHook };
    const picture = await examinePicture(plan, first.shot, (pose) =>
      browser.visit(view, { seed }, async (page): Promise<Shot> => {
        await hasHookOnceStarted(page);
        return shoot(page, pose);
      }),
    );
    return { recordings: first.recordings, picture };
  } catch (error) {
    if (error instanceof PageFault) return { nothing: error.message, hasHook };
    throw error;
  }
}
