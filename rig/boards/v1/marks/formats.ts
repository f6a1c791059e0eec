import type { Scale } from '../../../kinds/simulation/frontier/scale.js';
import type { ModelTotal } from '../../../report/results.js';
import { percent } from '../../../report/wording.js';
import type { Interval } from '../../../stats/intervals.js';
import type { Texts } from '../../mark.js';

// The ends are rounded outwards, as in reports, so that an interval never looks narrower than it is.
const ROUNDING_SLACK = 1e-9;

export function count(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function rateTexts(rate: Interval | null): Texts {
  if (!rate) return { rate: 'no result' };
  const [low, high] = [Math.floor(rate.low * 100 + ROUNDING_SLACK), Math.ceil(rate.high * 100 - ROUNDING_SLACK)];
  return { rate: percent(rate.estimate), interval: `${low}–${high}%` };
}

export const indexFigure = (index: number): string => index.toFixed(1);

/** A value on a task's scale, such as "1,834 kg". */
export function valueText(value: number, { unit }: Scale): string {
  return `${Math.abs(value) >= 1000 ? count(value) : Number(value.toPrecision(3))} ${unit}`;
}

/** What a row is ranked by: its index where it has a scale, and else its pass rate. */
export function levelTexts({ index, passRate }: Pick<ModelTotal, 'index' | 'passRate'>): Texts {
  if (!index) return rateTexts(passRate);
  return { rate: indexFigure(index.estimate), interval: `${Math.floor(index.low)}–${Math.ceil(index.high)}` };
}

/** The key of a figure that there is one of for each measure, such as `share:code`. Any name survives in it. */
export function keyFor(figure: string, name: string): string {
  return `${figure}:${name.replace(/[^\w-]/g, (unit) => `%${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)}`;
}

/** The figures of each measure, keyed by `keyFor`. */
export function forEachMeasure<Each>(measures: [string, Each][], textsOf: (each: Each) => Texts): Texts {
  return Object.fromEntries(
    measures.flatMap(([name, each]) =>
      Object.entries(textsOf(each)).map(([figure, text]) => [keyFor(figure, name), text]),
    ),
  );
}

export function sentences(group: string, texts: string[]): Texts {
  return Object.fromEntries(texts.map((text, index) => [`sentence:${group}.${index}`, text]));
}
