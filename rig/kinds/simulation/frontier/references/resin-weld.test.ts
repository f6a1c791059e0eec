// The check finds the resin by conformal maps of hidden point masses. Here its edges are held against the law itself, using
// only what a page is given: outside the resin, pockets included, its logarithmic potential must equal that of the first
// puddles plus what the gates have added.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  apart,
  cross,
  minus,
  type Point,
  polar,
  scaled,
  size,
  times,
  total,
} from '../../../../../controls/resin-weld/complex.js';
import { type Edge, edgesOf } from '../../../../../controls/resin-weld/edges.js';
import { gaussRule, largest, list, sum } from '../../../../../controls/resin-weld/numerics.js';
import { drawRun, type Params } from '../../../../../controls/resin-weld/run.js';
import { bodiesAt, SCENES, type Scene } from '../../../../../controls/resin-weld/scenes.js';
import { physicsTools } from '../../physics/tools.js';

/** A quadrature point of an edge, with its weighted tangent. */
type Element = { at: Point; along: Point };

/** The integral of log(distance from `target`) over the area that the elements enclose. */
const potential = (elements: Element[], target: Point): number =>
  sum(elements.map(({ at, along }) => cross(minus(at, target), along) * (Math.log(apart(at, target)) / 2 - 1 / 4)));

/** The angle through which the elements turn about a point, in whole turns. */
const winding = (elements: Element[], target: Point): number =>
  sum(elements.map(({ at, along }) => cross(minus(at, target), along) / apart(at, target) ** 2)) / (2 * Math.PI);

function givenOutline({ x, y }: Params['puddles'][number]): Element[] {
  const points = x.map((_, index) => ({ x: x[index], y: y[index] }));
  const weight = (gap: number) => (gap ? ((Math.PI / 128) * (-1) ** gap) / Math.tan((Math.PI * gap) / 128) : 0);
  return points.map((at, i) => ({ at, along: total(points.map((point, j) => scaled(point, weight(i - j)))) }));
}

function exactOutline(edges: Edge[], place: (point: Point) => Point): Element[] {
  const turned = (vector: Point) => minus(place(vector), place({ x: 0, y: 0 }));
  const [east, north] = [turned({ x: 1, y: 0 }), turned({ x: 0, y: 1 })];
  const sense = Math.sign(cross(east, north));
  const rule = gaussRule(8);
  return edges.flatMap((edge) =>
    edge.arcs.flatMap(({ from, to }) =>
      rule.map((node) => {
        const { at, along } = edge.pointAt(from.angle + node.at * (to.angle - from.angle));
        const tangent = times(east, { x: along.x, y: sense * along.y });
        return { at: place(at), along: scaled(tangent, sense * node.weight * (to.angle - from.angle)) };
      }),
    ),
  );
}

function overlap(edges: Edge[]): boolean {
  const chords = edges.flatMap((edge) => edge.arcs.map(({ from, to }) => [from.at, to.at]));
  chords.sort((one, other) => one[0].x - other[0].x);
  const splits = ([a, b]: Point[], [c, d]: Point[]) =>
    cross(minus(b, a), minus(c, a)) * cross(minus(b, a), minus(d, a)) < 0;
  return chords.some((chord, index) => {
    for (let next = index + 1; chords[next]?.[0].x < chord[0].x + 0.01; next++) {
      if (splits(chord, chords[next]) && splits(chords[next], chord)) return true;
    }
    return false;
  });
}

for (const [name, scene] of Object.entries<Scene>(SCENES)) {
  test(`resin-weld, ${name}: the exact edges have the potential that the law demands`, (context) => {
    const { steps, solved } = drawRun(scene, physicsTools([7919, 104_729, 1_299_709, 15_485_863]));
    const { params, edges, place, distances } = solved();
    const puddles = params.puddles.map(givenOutline);
    const exact = distances();
    const misfits = edges.flatMap((now, moment) => {
      assert.ok(!overlap(now), `the edges cross at moment ${moment}`);
      const time = sum(steps.slice(0, moment + 1));
      const elements = exactOutline(now, place);
      for (const [index, probe] of params.probes.entries()) {
        if (index % 9) continue;
        const distance = exact[moment][index];
        const sampled = Math.min(...elements.map(({ at }) => apart(at, probe)));
        assert.ok(
          sampled > Math.abs(distance) - 1e-14 && sampled < Math.abs(distance) + 4e-4,
          `${sampled} is not ${distance}`,
        );
        if (sampled > 0.002) assert.equal(winding(elements, probe) > 0.5, distance < 0);
      }
      assert.ok(elements.every(({ at }) => size(at) < 1));
      assert.ok(time < 10 && winding(elements, params.gates[0]) > 0.5);
      // The given outlines have few points, so the targets keep a little away from them.
      const outside = params.probes.filter(
        (probe, index) => exact[moment][index] > 0.003 && puddles.flat().every(({ at }) => apart(at, probe) > 0.1),
      );
      const pockets = now.filter(({ arcs }) => sum(arcs.map(({ from, to }) => cross(from.at, to.at))) < 0);
      const middles = pockets.map((pocket) =>
        scaled(total(list(4, (k) => pocket.pointAt((k * Math.PI) / 2).at)), 1 / 4),
      );
      return [...outside.filter((_, index) => index % 8 === 0), ...middles.map(place), polar(1.2, 0)].map((target) => {
        const added = sum(params.gates.map((gate) => gate.rate * time * Math.log(apart(gate, target))));
        return potential(elements, target) - potential(puddles.flat(), target) - added;
      });
    });
    context.diagnostic(`largest misfit ${largest(misfits)}, of ${misfits.length}`);
    assert.ok(largest(misfits) < 1e-13);
  });

  test(`resin-weld, ${name}: the welds come when the scene says, and no moment is near one`, () => {
    for (const [index, { from }] of scene.stages.entries()) {
      const unwelded = { ...scene, stages: scene.stages.slice(0, index) };
      const overlaps = bodiesAt(unwelded, [from - 0.002, from + 0.002]).map((maps) => overlap(maps.flatMap(edgesOf)));
      assert.deepEqual(overlaps, [false, true]);
    }
    for (const event of [...scene.stages.map(({ from }) => from), ...Object.values(scene.pocket ?? {})]) {
      for (const [from, to] of scene.moments) assert.ok(event < from - 0.023 || event > to + 0.023);
    }
  });
}
