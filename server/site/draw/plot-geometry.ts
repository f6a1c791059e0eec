import type { ComparisonSeries } from '../../../rig/kinds/simulation/physics/series.js';

export const PLOT = { width: 320, height: 160, left: 46, right: 312, top: 8, bottom: 138 } as const;

/** How far beyond the expected range a measured value may stretch the axis, in multiples of that range. */
const MOST_STRETCH = 3;

export interface PlotGeometry {
  low: number;
  high: number;
  measured: string;
  expected: string;
  band: string;
  /** Some measured values lie off the plot, and are drawn along its edge. */
  clipped: boolean;
}

type Point = [time: number, value: number];

/** Runs of neighbouring values. A null is a gap. */
function stretches(times: number[], values: (number | null)[]): Point[][] {
  const runs: Point[][] = [[]];
  for (const [index, time] of times.entries()) {
    const value = values[index];
    if (typeof value === 'number') runs.at(-1)?.push([time, value]);
    else runs.push([]);
  }
  return runs.filter((run) => run.length > 0);
}

/** SVG paths for one comparison. A simulation that explodes must not flatten the expected curve to a line. */
export function plotGeometry(times: number[], { measured, expected, tolerance }: ComparisonSeries): PlotGeometry {
  const known = (values: (number | null)[]): number[] => values.filter((value) => value !== null);
  const anchor = known(expected).length > 0 ? known(expected) : [0];
  const [least, most] = [Math.min(...anchor) - tolerance, Math.max(...anchor) + tolerance];
  const reach = MOST_STRETCH * Math.max(most - least, Math.abs(least), Math.abs(most)) || 1;
  const low = Math.max(Math.min(least, ...known(measured)), least - reach);
  const high = Math.min(Math.max(most, ...known(measured)), most + reach);

  const [start = 0, end = 0] = [times[0], times.at(-1)];
  const place = ([time, value]: Point): string => {
    const across = (time - start) / (end - start || 1);
    const up = high > low ? Math.min(1, Math.max(0, (value - low) / (high - low))) : 0.5;
    return `${(PLOT.left + across * (PLOT.right - PLOT.left)).toFixed(1)} ${(PLOT.bottom - up * (PLOT.bottom - PLOT.top)).toFixed(1)}`;
  };
  // `h0` gives a lone point a dot.
  const path = (runs: Point[][]): string => runs.map((run) => `M${run.map(place).join('L')}h0`).join('');
  const shifted = (run: Point[], by: number): Point[] => run.map(([time, value]) => [time, value + by]);
  const expectedRuns = stretches(times, expected);
  return {
    low,
    high,
    measured: path(stretches(times, measured)),
    expected: path(expectedRuns),
    band: path(expectedRuns.map((run) => [...shifted(run, tolerance), ...shifted(run, -tolerance).reverse()])),
    clipped: known(measured).some((value) => value < low || value > high),
  };
}
