import type { Evidence } from '../../../records/score.js';
import type { ArtifactPage, Browser, VisitOptions } from '../browser/browser.js';
import { BrowserFault, PageFault, ScriptError } from '../browser/faults.js';
import { OverLimit } from '../code/limits.js';
import { decodeHtml } from '../decode.js';
import { firstDeparture, type Shot } from '../live/film.js';
import type { Mask } from '../live/masks.js';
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
export interface Baseline {
  browser: Browser;
  view: View;
  options: VisitOptions;
  film: Shot[];
  errors: Evidence[];
  /** Leaves the scene. Null for a page that does not move by itself. */
  mask: Mask | null;
  /** How its visit began. */
  open(page: ArtifactPage): Promise<void>;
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
  { browser, view, options, errors, open }: Baseline,
  html: Buffer,
  film: Shot[],
  mask: Mask,
): Promise<Departure> {
  try {
    return await browser.visit({ ...view, html }, options, async (page) => {
      await open(page);
      const departure = await firstDeparture(page, film, mask);
      const broke = page.log.errors.find(({ text }) => !errors.some((known) => known.text === text));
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
  const { view, mask } = baseline;
  const noneTried = (why: string): KnockOut[] => terms.map(({ name }) => ({ term: name, lines: [], ...notTried(why) }));
  if (terms.length === 0) return [];
  if (!mask) return noneTried('The page does not move by itself.');

  let variants: Zeroed[];
  try {
    variants = zeroEachTerm(decodeHtml(original), terms);
  } catch (error) {
    if (error instanceof OverLimit) return noneTried(error.message);
    throw error;
  }

  // One early picture ends most runs quickly, and the last shows whatever has built up since.
  const film = baseline.film.filter((_, index) => index === 1 || index === baseline.film.length - 1);
  const results: KnockOut[] = [];
  let latestChange = 0;
  for (const { term, lines, html } of variants) {
    const departure =
      lines.length === 0
        ? 'The code gives it no value.'
        : await rerun(baseline, (view.render ?? renderView)(Buffer.from(html), view.links), film, mask);
    if (typeof departure === 'number') latestChange = Math.max(latestChange, departure);
    results.push({ term, lines, ...outcomeOf(departure) });
  }

  // A change means nothing unless the unchanged page repeats itself at least as far.
  const sofar = film.filter(({ frame }) => frame <= latestChange);
  const repeats = latestChange === 0 || (await rerun(baseline, view.html, sofar, mask)) === null;
  return repeats ? results : noneTried('The page does not give the same pictures twice.');
}
