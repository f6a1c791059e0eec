import type * as z from 'zod';
import type { ArtifactPage, Browser } from '../browser/browser.js';
import { noLinks } from '../view/pins.js';
import type { Driver } from './meter/inside/frontier-meter.browser.js';
import { DRIVER, SCRIPT_NAME } from './meter/names.js';

/**
 * The processor seconds after which a trial has hung where nothing is counted. Solvers take from a quarter of a second
 * to five for each second of the budget, so this leaves room for a slow machine, and up to a budget of 5 it still ends
 * a draw within two minutes.
 */
const patienceFor = (budget: number): number => Math.ceil(Math.max(20 * budget, Math.min(60 * budget, 100)));
const LONGEST_MESSAGE = 300;
const PLACE_IN_STACK = new RegExp(`${SCRIPT_NAME}(\\d+):(\\d+):`);

export interface MeteredArtifact {
  browser: Browser;
  /** From `meteredPage`. */
  html: Buffer;
  budget: number;
}

export function visitMetered<Result>(
  { browser, html, budget }: MeteredArtifact,
  use: (page: ArtifactPage) => Promise<Result>,
): Promise<Result> {
  // The meter brings its own clock and its own random numbers.
  const options = { seed: '', realTime: true, extraSeconds: patienceFor(budget) };
  return browser.visit({ html, libraries: new Map(), links: noLinks() }, options, use);
}

export async function callMeter<Name extends Exclude<keyof Driver, 'answer'>, Value>(
  page: ArtifactPage,
  name: Name,
  args: Parameters<Driver[Name]>,
  schema: z.ZodType<Value>,
): Promise<Value> {
  await page.evaluate(`${DRIVER}.${name}(${args.map((arg) => JSON.stringify(arg)).join()})`);
  return schema.parse(JSON.parse(await page.evaluate<string>(`${DRIVER}.answer()`)));
}

/** A message from inside the page, with any stack reduced to a line of the artifact. */
export function readable(message: string): string {
  const [text = ''] = message.split('\n    at ');
  const place = PLACE_IN_STACK.exec(message.slice(text.length));
  const line = place ? ` (line ${Number(place[1]) + Number(place[2]) - 1})` : '';
  return text.slice(0, LONGEST_MESSAGE).replace(/\p{Surrogate}/gu, '\uFFFD') + line;
}
