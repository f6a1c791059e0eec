import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seedChance } from '../../../../../controls/hidden-pins/chance.js';
import check from '../../../../../controls/hidden-pins/physics.js';
import { fireShots, holdBack, scatterPins } from '../../../../../controls/hidden-pins/scene.js';
import type { Point } from '../../../../../controls/hidden-pins/table.js';
import { physicsTools } from '../../physics/tools.js';

const SEED = [20_251, -1_640_531_527, 777_777_777, 1_013_904_223];
const RADIUS = 0.015;
const chance = seedChance(physicsTools(SEED).between)();
const table = scatterPins(1000, RADIUS, chance);

/** The second method: every pin is tried, with no grid, and the bounce is found from angles by the law of sines. */
function bounce(from: Point, heading: number): { distance: number; heading: number } | null {
  let first = null;
  for (const pin of table.pins) {
    const range = Math.sqrt((pin.x - from.x) ** 2 + (pin.y - from.y) ** 2);
    if (first && range - RADIUS > first.distance) continue;
    const bearing = Math.atan2(pin.y - from.y, pin.x - from.x) - heading;
    const incidence = Math.asin((range * Math.sin(bearing)) / RADIUS);
    const distance = range * Math.cos(bearing) - RADIUS * Math.cos(incidence);
    if (distance > 0 && distance < (first?.distance ?? Infinity)) {
      first = { distance, heading: heading + Math.PI + 2 * incidence };
    }
  }
  return first;
}

test('the shots held back agree with a search of every pin', () => {
  for (const { ball, distance } of holdBack(table, chance).slice(0, 1000)) {
    const found = bounce(ball, Math.atan2(ball.dy, ball.dx));
    assert.ok(found && Math.abs(found.distance - distance) < 1e-12);
  }
});

test('listed shots of up to five bounces agree with it too, as far as chaos allows', () => {
  const { entries, headings, exits, lengths } = fireShots(table, 0, chance);
  let compared = 0;
  for (const [shot, entry] of entries.slice(0, 600).entries()) {
    let [place, heading, left] = [{ x: Math.cos(entry), y: Math.sin(entry) }, headings[shot] ?? 0, lengths[shot] ?? 0];
    const onward = (by: number): Point => ({
      x: place.x + by * Math.cos(heading),
      y: place.y + by * Math.sin(heading),
    });
    let next = bounce(place, heading);
    for (let bounces = 0; next && bounces < 5; bounces++) {
      [place, heading, left] = [onward(next.distance), next.heading, left - next.distance];
      next = bounce(place, heading);
    }
    if (next) continue;
    const [end, exit] = [onward(left), exits[shot] ?? 0];
    assert.ok(Math.hypot(end.x - Math.cos(exit), end.y - Math.sin(exit)) < 1e-6);
    compared++;
  }
  assert.ok(compared > 200);
});

test('pins off the table or on each other break a rule, and no pins earn nothing', () => {
  const { trials } = check({ ...physicsTools(SEED), upTo: (_, item) => [item], rule: assert.ok });
  const centre = { x: 0, y: 0 };
  for (const { judge } of Object.values(trials)) {
    assert.throws(() => judge([{ pins: [{ x: -1e308, y: 1e308 }] }]), /on the table/);
    assert.throws(() => judge([{ pins: [centre, centre] }]), /overlap/);
    assert.equal(judge([{ pins: [] }]).value, 0);
  }
});
