import type { Browser } from '../browser/browser.js';
import { BrowserFault, PageFault, ScriptError } from '../browser/faults.js';
import { OverLimit } from '../code/limits.js';
import { decodeHtml } from '../decode.js';
import { firstDeparture, openScene, type Shot } from '../live/film.js';
import { type Mask, sceneMask } from '../live/masks.js';
import type { Observation } from '../live/observe.js';
import type { Term } from '../rubric.js';
import { renderView, type View } from '../view/view.js';
import { type Zeroed, zeroEachTerm } from './zero.js';

export interface KnockOutRequest {
  original: Buffer;
  terms: Term[];
}

/** Evidence only. "No effect seen" is not proof: the term may matter later, or only after some input. */
export type KnockOut = { term: string; lines: number[] } & Outcome;

type Outcome = { result: 'changes the picture' | 'no effect seen' } | { result: 'not tried'; why: string };

/** The run of the unchanged page. */
interface Baseline {
  browser: Browser;
  view: View;
  seed: string;
  seen: Observation;
}

function notTried(why: string): Outcome {
  return { result: 'not tried', why };
}

/** The frame at which a run first looks different, null if it never does, or the reason why it says nothing. */
type Departure = number | null | string;

function outcomeOf(departure: Departure): Outcome {
  if (typeof departure === 'string') return notTried(departure);
  return { result: departure === null ? 'no effect seen' : 'changes the picture' };
}

async function rerun(
  { browser, view, seed, seen }: Baseline,
  html: Buffer,
  film: Shot[],
  mask: Mask,
): Promise<Departure> {
  try {
    return await browser.visit({ ...view, html }, { seed }, async (page) => {
      await openScene(page);
      const departure = await firstDeparture(page, film, mask);
      const broke = page.log.errors.find(({ text }) => !seen.errors.some((known) => known.text === text));
      return broke ? `With it at zero the page throws ${broke.text}` : departure;
    });
  } catch (error) {
    if (error instanceof PageFault) return `With it at zero the page fails. ${error.message}`;
    if (error instanceof BrowserFault || error instanceof ScriptError) return error.message;
    throw error;
  }
}

/** Runs the page again with each term at zero, and says whether the picture changes. */
export async function knockOut(baseline: Baseline, { original, terms }: KnockOutRequest): Promise<KnockOut[]> {
  const { view, seen } = baseline;
  const noneTried = (why: string): KnockOut[] => terms.map(({ name }) => ({ term: name, lines: [], ...notTried(why) }));
  if (!seen.scene || seen.scene.motion.kind === 'none') return noneTried('The page does not move by itself.');

  let variants: Zeroed[];
  try {
    variants = zeroEachTerm(decodeHtml(original), terms);
  } catch (error) {
    if (error instanceof OverLimit) return noneTried(error.message);
    throw error;
  }

  const mask = sceneMask(seen.scene.layout);
  // One early picture ends most runs quickly, and the last shows whatever has built up since.
  const film = seen.film.filter((_, index) => index === 1 || index === seen.film.length - 1);
  const results: KnockOut[] = [];
  let latestChange = 0;
  for (const { term, lines, html } of variants) {
    const departure =
      lines.length === 0
        ? 'The code gives it no value.'
        : await rerun(baseline, renderView(Buffer.from(html), view.links), film, mask);
    if (typeof departure === 'number') latestChange = Math.max(latestChange, departure);
    results.push({ term, lines, ...outcomeOf(departure) });
  }

  // A change means nothing unless the unchanged page repeats itself at least as far.
  const sofar = film.filter(({ frame }) => frame <= latestChange);
  const repeats = latestChange === 0 || (await rerun(baseline, view.html, sofar, mask)) === null;
  return repeats ? results : noneTried('The page does not give the same pictures twice.');
}
