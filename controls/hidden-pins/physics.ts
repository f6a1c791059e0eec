import type { MeasuredCheck, MeasuredTrial } from 'keepbench';
import { seedChance } from './chance.js';
import { fireShots, holdBack, type Shots, type Sounding, scatterPins } from './scene.js';
import { type Point, Table } from './table.js';

type Params = Shots & Record<'count' | 'radius' | 'noise', number>;

interface State {
  pins: Point[];
}

/** An error of this size or more earns no digits. */
const USELESS = 0.01;
const MOST_DIGITS = 10;
/** For the summary only: a pin counts as found if a reported centre is this near to its own. */
const FOUND_WITHIN = 0.001;

function digitsOf(reported: Table, { ball, distance }: Sounding): number {
  const hit = reported.crowds(ball, reported.radius) ? null : reported.firstHit(ball);
  if (!hit) return 0;
  return Math.max(0, Math.min(MOST_DIGITS, Math.log10(USELESS / Math.abs(hit.distance - distance))));
}

const check: MeasuredCheck<Params, State> = ({ between, upTo, rule }) => {
  function trial(aboutCount: number, cover: number): MeasuredTrial<Params, State> {
    const count = Math.round(aboutCount * between(0.97, 1.03));
    // The depth that shots reach goes by count times radius, so the share of the table covered is kept narrow.
    const radius = Math.sqrt((cover * between(0.99, 1.01)) / count);
    const noise = between(2.9e-4, 3.1e-4);
    const [forPins, forShots, forSoundings] = [seedChance(between), seedChance(between), seedChance(between)];
    let params: Params | undefined;
    return {
      // Firing the shots is costly, and most questions put to a check do not need them.
      get params() {
        params ??= { count, radius, noise, ...fireShots(scatterPins(count, radius, forPins()), noise, forShots()) };
        return params;
      },
      steps: Array.from({ length: 20 }, () => 0.0125),
      read: 'last',
      shape: { pins: upTo(count, { x: 0, y: 0 }) },
      judge(states) {
        const reported = new Table(radius);
        for (const pin of states.at(-1)?.pins ?? []) {
          rule(Math.hypot(pin.x, pin.y) <= 1 - radius, 'A pin is not wholly on the table.');
          rule(!reported.crowds(pin, 2 * radius), 'Two pins overlap.');
          reported.add(pin);
        }
        const truth = scatterPins(count, radius, forPins());
        const soundings = holdBack(truth, forSoundings());
        const value = soundings.reduce((sum, sounding) => sum + digitsOf(reported, sounding), 0) / soundings.length;
        const found = truth.pins.filter((pin) => reported.crowds(pin, FOUND_WITHIN)).length;
        return { value, summary: `${found} of ${count} pins found, ${value.toFixed(2)} digits` };
      },
    };
  }

  return {
    trials: { small: trial(1200, 0.173), middling: trial(1000, 0.225), large: trial(800, 0.289) },
    combine: 'mean',
    describe: (value) => `${value.toFixed(2)} digits on the shots held back`,
  };
};

export default check;
