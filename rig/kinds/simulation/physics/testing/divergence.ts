// How far a changed simulation strays from the original, measured with none of the checks' parameters or tolerances.
import { runInNewContext } from 'node:vm';
import { hookOf } from './without-browser.js';

const DT = 0.001;
const STEPS_BETWEEN_SAMPLES = 20;

/** Each row holds every number of the state, by its path. */
export type StateSeries = Map<string, number>[];

/** The parameters that a good control shows when it opens. */
export function openingParams(page: string): unknown {
  const scripts = [...page.matchAll(/<script[^>]*>([\s\S]*?)<\/script>/g)].map(([, code]) => code);
  const document = { querySelector: () => ({ getContext: () => null }), querySelectorAll: () => [] };
  const code = `globalThis.window = globalThis; ${scripts.join('\n')}; JSON.stringify(simulation.params)`;
  return JSON.parse(runInNewContext(code, { document, requestAnimationFrame: () => 0 }));
}

function numbersIn(value: unknown, path: string): [string, number][] {
  if (typeof value !== 'object' || value === null) return [[path, Number(value)]];
  return Object.entries(value).flatMap(([key, part]) => numbersIn(part, `${path}.${key}`));
}

export function stateSeries(script: string, params: unknown, duration: number): StateSeries {
  const hook = hookOf(script);
  hook.reset(structuredClone(params));
  return Array.from({ length: Math.round(duration / DT / STEPS_BETWEEN_SAMPLES) }, () => {
    for (let step = 0; step < STEPS_BETWEEN_SAMPLES; step++) hook.step(DT);
    return new Map(numbersIn(hook.state(), ''));
  });
}

/** The largest relative RMS difference of any quantity. The entries of a list, such as every ball's x, count as one. */
export function divergence(original: StateSeries, changed: StateSeries): number {
  const sums = new Map<string, { size: number; difference: number }>();
  original.forEach((row, sample) => {
    for (const [path, value] of row) {
      const quantity = path.replace(/\.\d+/g, '');
      const sum = sums.get(quantity) ?? { size: 0, difference: 0 };
      sum.size += value ** 2;
      sum.difference += ((changed[sample]?.get(path) ?? Number.NaN) - value) ** 2;
      sums.set(quantity, sum);
    }
  });
  const ratios = [...sums.values()].map(({ size, difference }) =>
    difference === 0 ? 0 : Math.sqrt(difference / size),
  );
  return ratios.some(Number.isNaN) ? Number.POSITIVE_INFINITY : Math.max(...ratios);
}
