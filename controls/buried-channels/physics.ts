import type { MeasuredCheck, MeasuredTrial } from 'keepbench';
import { Aquifer, at } from './aquifer.js';
import { cellOf, drillWells, layGround, type Place, SIZE } from './site.js';

interface Params {
  size: number;
  clay: number;
  gravel: number;
  wells: (Place & { core: number })[];
  drawdowns: number[][];
}

interface State {
  transmissivity: number[];
}

const WELL_COUNTS = [62, 64, 66, 68];
/** Beyond this, digits would measure the luck of distant cells, not the ground round the test. */
const MOST_DIGITS = 3;
/** The share by which a limit may be missed, so that a trip through a logarithm does no harm. */
const FORGIVEN = 1e-6;
/** For the summary only: a cell counts as mapped if it is within this factor of the truth. */
const MAPPED_WITHIN = 1.1;

const withinFactor = (a: number, b: number, factor: number): boolean => a <= b * factor && b <= a * factor;
const digitsOf = (predicted: number, measured: number): number =>
  Math.max(0, Math.min(MOST_DIGITS, -Math.log10(Math.abs(predicted / measured - 1))));

const check: MeasuredCheck<Params, State> = (tools) => {
  const { between, rule } = tools;

  function trial(wellCount: number, contrast: number): MeasuredTrial<Params, State> {
    const clay = 1 / (contrast * between(0.95, 1.05));
    const gravel = contrast * between(0.95, 1.05);
    const ground = layGround(clay, gravel, tools);
    const wells = drillWells(wellCount, tools).map((place) => ({ ...place, core: at(ground, cellOf(place)) }));
    const truth = new Aquifer(SIZE, ground);
    const drawdowns = wells.map((pumped) => {
      const drawdown = truth.pump(cellOf(pumped));
      return wells.map((well) => Math.round(at(drawdown, cellOf(well)) * 1e9) / 1e9);
    });
    return {
      params: { size: SIZE, clay, gravel, wells, drawdowns },
      steps: Array.from({ length: 10 }, () => 0.1),
      read: 'last',
      shape: { transmissivity: ground.map(() => 0) },
      judge(states) {
        const map = Array.from(states.at(-1)?.transmissivity ?? []);
        rule(map.length === ground.length, 'The map does not have one value for each cell.');
        rule(
          map.every((value) => value >= clay * (1 - FORGIVEN) && value <= gravel * (1 + FORGIVEN)),
          'A cell is tighter than clay or more open than gravel.',
        );
        rule(
          wells.every((well) => withinFactor(at(map, cellOf(well)), well.core, 1 + FORGIVEN)),
          "The map disagrees with a well's core.",
        );
        const predicted = new Aquifer(SIZE, map).doublets();
        const digits = truth.doublets().map((measured, index) => digitsOf(at(predicted, index), measured));
        const value = digits.reduce((sum, each) => sum + each) / digits.length;
        const mapped = ground.filter((actual, cell) => withinFactor(at(map, cell), actual, MAPPED_WITHIN)).length;
        return { value, summary: `${mapped} of ${ground.length} cells mapped, ${value.toFixed(2)} digits` };
      },
    };
  }

  return {
    // Sharper ground is harder, so it has more wells.
    trials: Object.fromEntries(WELL_COUNTS.map((count, rank) => [`wells-${count}`, trial(count, 3.3 + 0.75 * rank)])),
    combine: 'mean',
    describe: (value) => `${value.toFixed(2)} digits on the pumping tests held back`,
  };
};

export default check;
