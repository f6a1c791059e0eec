import type { ArtifactPage } from '../browser/artifact-page.js';
import type { Picture } from '../browser/picture.js';
import { ask } from './inspection.js';
import { differ, type Mask } from './masks.js';
import { FILM_FRAMES } from './names.js';

export interface Shot {
  frame: number;
  picture: Picture;
}

/** How every visit begins, so that their pictures can be compared. */
export async function openScene(page: ArtifactPage): Promise<void> {
  await page.step(FILM_FRAMES[0]);
  await ask(page, 'scrollToStage');
}

export async function shootAt(page: ArtifactPage, frame: number): Promise<Shot> {
  await page.step(frame - page.frame);
  return { frame, picture: await page.picture() };
}

/** Steps through the rest of `film`, and gives the first frame at which this page looks different, if any. */
export async function firstDeparture(page: ArtifactPage, film: Shot[], mask: Mask): Promise<number | null> {
  for (const { frame, picture } of film) {
    if (frame > page.frame && differ(picture, (await shootAt(page, frame)).picture, mask)) return frame;
  }
  return null;
}

/** The frame of the last shot that differs from the one after it; null when they are all alike. */
export function lastMovedAfter(film: Shot[], mask: Mask): number | null {
  const moving = film.findLast((shot, index) => {
    const next = film[index + 1];
    return next !== undefined && differ(shot.picture, next.picture, mask);
  });
  return moving?.frame ?? null;
}
