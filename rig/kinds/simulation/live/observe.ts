import type { Evidence } from '../../../records/score.js';
import type { ArtifactPage, Browser } from '../browser/browser.js';
import { PageFault } from '../browser/faults.js';
import { PageLog } from '../browser/page-log.js';
import type { View } from '../view/view.js';
import { type Trial, tryAgainstFilm, tryOneByOne, untriedTrial } from './controls.js';
import { lastMovedAfter, openScene, type Shot, shootAt } from './film.js';
import { findInputs } from './inputs.js';
import type { Layout } from './inside/inspector.js';
import { ask } from './inspection.js';
import { differ, fieldMask, insideMask, type Mask, sceneMask, showsSomething, withoutPanelsMask } from './masks.js';
import { FILM_FRAMES } from './names.js';

export type Motion =
  | { kind: 'continues' | 'none' }
  /** `rests`: its loop still runs, as when a body has settled. `stops`: its loop has ended. */
  | { kind: 'rests' | 'stops'; after: number };

/** What was seen of a page, before any judgement. */
export interface Observation {
  log: PageLog;
  /** Errors while the page was left alone. */
  errors: Evidence[];
  /** The pictures of the page left alone. A fault cuts it short. */
  film: Shot[];
  fault?: PageFault;
  /** Absent when a fault came before the end of the film. */
  scene?: { layout: Layout; draws: boolean; motion: Motion; trial: Trial };
}

function motionOf(film: Shot[], mask: Mask, looping: boolean): Motion {
  const after = lastMovedAfter(film, mask);
  if (after === null) return { kind: 'none' };
  if (after === FILM_FRAMES.at(-2)) return { kind: 'continues' };
  return { kind: looping && after > FILM_FRAMES[0] ? 'rests' : 'stops', after };
}

/** A heading and a panel around an empty canvas are not a drawing, so a canvas is photographed alone. */
async function drawsWhileStill(page: ArtifactPage, layout: Layout, last: Shot): Promise<boolean> {
  if (layout.stages.length === 0) return showsSomething(last.picture, withoutPanelsMask(layout));
  await ask(page, 'showOnlyStages', true);
  const bare = await page.picture();
  await ask(page, 'showOnlyStages', false);
  return layout.stages.some((stage) => showsSomething(bare, insideMask(stage)));
}

async function watch(page: ArtifactPage, seen: Observation): Promise<void> {
  const film: Shot[] = [];
  Object.assign(seen, { film, scene: undefined });
  await openScene(page);
  for (const frame of FILM_FRAMES) film.push(await shootAt(page, frame));
  await page.refreshLog();
  seen.errors = [...page.log.errors];

  const [previous, last] = film.slice(-2) as [Shot, Shot];
  const layout = await ask(page, 'layout');
  const mask = sceneMask(layout);
  const motion = motionOf(film, mask, page.looping);
  const draws = motion.kind === 'continues' || (await drawsWhileStill(page, layout, last));
  const inputs = await findInputs(page);
  seen.scene = { layout, draws, motion, trial: untriedTrial(inputs) };
  if (motion.kind === 'continues' || inputs.length === 0) return;

  // A readout that ticks by itself would pass for an answer to anything.
  const ticks = differ(previous.picture, last.picture, fieldMask(layout));
  seen.scene.trial = await tryOneByOne(page, inputs, last, { answer: ticks ? mask : fieldMask(layout), motion: mask });
}

/** Films a page for five seconds of its own time, and tries its controls. Throws only `BrowserFault`. */
export async function observe(browser: Browser, view: View, seed: string): Promise<Observation> {
  const seen: Observation = { log: new PageLog(), errors: [], film: [] };
  try {
    await browser.visit(view, { seed, log: seen.log }, (page) => watch(page, seen));
    const { scene, film } = seen;
    if (scene?.motion.kind === 'continues' && scene.trial.tried.length > 0) {
      scene.trial = await browser.visit(view, { seed }, (page) => tryAgainstFilm(page, film, fieldMask(scene.layout)));
    }
  } catch (error) {
    if (!(error instanceof PageFault)) throw error;
    seen.fault = error;
  }
  if (!seen.scene) seen.errors = seen.log.errors;
  return seen;
}
