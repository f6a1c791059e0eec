import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Aquifer, at } from '../../../../../controls/buried-channels/aquifer.js';
import check from '../../../../../controls/buried-channels/physics.js';
import { cellOf, layGround, SIZE } from '../../../../../controls/buried-channels/site.js';
import { physicsTools } from '../../physics/tools.js';

const SEED = [20_251, -1_640_531_527, 777_777_777, 1_013_904_223];
const ground = layGround(0.17, 5.9, physicsTools(SEED));

/** The second method: over-relaxation of each cell's balance of flows, with no matrix. */
function relax(rates: Map<number, number>): number[] {
  const drawdown = ground.map(() => 0);
  const steps = [-1, 1].flatMap((by) => [[by, 0] as const, [0, by] as const]);
  for (let sweep = 0; sweep < 500; sweep++) {
    ground.forEach((own, cell) => {
      let [pull, total] = [rates.get(cell) ?? 0, 0];
      for (const [east, north] of steps) {
        const place = { column: (cell % SIZE) + east, row: Math.floor(cell / SIZE) + north };
        const lake = Math.min(place.column, place.row) < 0 || Math.max(place.column, place.row) >= SIZE;
        const other = at(ground, cellOf(place));
        const conductance = lake ? 2 * own : (2 * own * other) / (own + other);
        total += conductance;
        if (!lake) pull += conductance * at(drawdown, cellOf(place));
      }
      drawdown[cell] = at(drawdown, cell) + 1.88 * (pull / total - at(drawdown, cell));
    });
  }
  return drawdown;
}

test('a pumping test agrees with relaxation', () => {
  const direct = new Aquifer(SIZE, ground).pump(100);
  const worst = Math.max(...relax(new Map([[100, 1]])).map((value, cell) => Math.abs(value - at(direct, cell))));
  assert.ok(worst < 1e-12, `${worst}`);
});

test('the tests held back agree with relaxation', () => {
  const doublets = new Aquifer(SIZE, ground).doublets();
  assert.equal(doublets.length, 2520);
  for (const [index, from, to] of [[0, 0, 1] as const, [1314, 666, 667] as const, [1315, 666, 702] as const]) {
    const drawdown = relax(new Map<number, number>().set(from, 1).set(to, -1));
    assert.ok(Math.abs(at(drawdown, from) - at(drawdown, to) - at(doublets, index)) < 1e-12);
  }
});

test('maps that no ground could be break a rule', () => {
  const { trials } = check({ ...physicsTools(SEED), upTo: (_, item) => [item], rule: assert.ok });
  for (const { judge, shape } of Object.values(trials)) {
    const uniform = (value: number) => () => judge([{ transmissivity: shape.transmissivity.map(() => value) }]);
    for (const value of [0, -1, 1e308]) assert.throws(uniform(value), /tighter than clay/);
    assert.throws(uniform(1.5), /core/);
  }
});
