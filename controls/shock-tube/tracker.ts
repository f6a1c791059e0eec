// Uniform layers of gas, followed wave by wave with exact Riemann solutions.
import { type Gas, type Heading, inSimpleWave, soundSpeed, type Wave, waveFromPiston, wavesFromJump } from './gas.js';

/** A shock, a contact surface or a fan, with the uniform gas on its right. Both its edges are at `x` at `time`. */
export interface Front {
  x: number;
  time: number;
  leftSpeed: number;
  rightSpeed: number;
  /** Set for a fan. One whose `time` is still to come is a compression, closing on that point. */
  fan?: Heading;
  gas: Gas;
}

/** The left piston is the first front. The row ends at a mark that drifts with the last layer. */
export interface Row {
  fronts: Front[];
  end: number;
}

export interface Tracked {
  /** When a fan first meets something, or a wave reaches the end of the row. The solution holds until then. */
  until: number;
  /** The times at which waves met, or a compression became a shock. */
  meetings: number[];
  /** Every uniform state that occurs. */
  gases: Gas[];
  massUpTo(x: number, time: number): number;
}

const MOST_MEETINGS = 60;

const leftEdge = (front: Front, time: number): number => front.x + front.leftSpeed * (time - front.time);
const rightEdge = (front: Front, time: number): number => front.x + front.rightSpeed * (time - front.time);

export const sharpFront = (x: number, time: number, speed: number, gas: Gas): Front => ({
  x,
  time,
  leftSpeed: speed,
  rightSpeed: speed,
  gas,
});

function frontOf(wave: Wave, heading: Heading, x: number, time: number, gas: Gas): Front {
  const [leftSpeed, rightSpeed] = heading > 0 ? [wave.tailSpeed, wave.headSpeed] : [wave.headSpeed, wave.tailSpeed];
  return { x, time, leftSpeed, rightSpeed, gas, ...(wave.isFan && { fan: heading }) };
}

export function frontsFromJump(gamma: number, left: Gas, right: Gas, x: number, time: number): Front[] {
  const [leftward, rightward] = wavesFromJump(gamma, left, right);
  return [
    frontOf(leftward, -1, x, time, leftward.behind),
    sharpFront(x, time, leftward.behind.velocity, rightward.behind),
    frontOf(rightward, 1, x, time, right),
  ];
}

/** The piston, which starts at 0, and the wave that it sends into `gas`. */
export function frontsFromPiston(gamma: number, velocity: number, gas: Gas, time: number): Front[] {
  const wave = waveFromPiston(gamma, gas, 1, velocity);
  return [sharpFront(0, 0, velocity, wave.behind), frontOf(wave, 1, velocity * time, time, gas)];
}

interface Meeting {
  time: number;
  /** The index of `first`. */
  index: number;
  first: Front;
  /** The same as `first` when a compression closes. */
  last: Front;
}

function nextMeeting(fronts: Front[], now: number): Meeting | undefined {
  const meetings = fronts.flatMap((first, index): Meeting[] => {
    const focus = first.fan && first.time > now ? [{ time: first.time, index, first, last: first }] : [];
    const last = fronts[index + 1];
    if (!last || first.rightSpeed - last.leftSpeed < 1e-12) return focus;
    const time = now + (leftEdge(last, now) - rightEdge(first, now)) / (first.rightSpeed - last.leftSpeed);
    return [...focus, { time, index, first, last }];
  });
  return meetings.sort((one, other) => one.time - other.time)[0];
}

function massUpTo(gamma: number, fronts: Front[], x: number, time: number): number {
  const impedance = (gas: Gas): number => gas.density * soundSpeed(gamma, gas);
  let mass = 0;
  for (const [index, front] of fronts.entries()) {
    const next = fronts[index + 1];
    if (!next) break;
    mass += front.gas.density * Math.max(0, Math.min(x, leftEdge(next, time)) - rightEdge(front, time));
    if (next.fan && x > leftEdge(next, time)) {
      // Each characteristic of a centred wave sweeps up mass at the rate of its impedance.
      const age = time - next.time;
      const gas = inSimpleWave(gamma, front.gas, next.fan, (Math.min(x, rightEdge(next, time)) - next.x) / age);
      mass += age * next.fan * (impedance(gas) - impedance(front.gas));
    }
  }
  return mass;
}

export function track(gamma: number, row: Row): Tracked {
  const lastGas = row.fronts.at(-1)?.gas;
  if (!lastGas) throw new RangeError('A row needs a piston.');
  const mark = sharpFront(row.end, 0, lastGas.velocity, lastGas);
  let epoch = { since: 0, fronts: [...row.fronts, mark] };
  const epochs = [epoch];
  let meeting = nextMeeting(epoch.fronts, 0);
  while (meeting && epochs.length <= MOST_MEETINGS) {
    const { time, index, first, last } = meeting;
    if (last === mark || (first !== last && (first.fan || last.fan))) break;
    const before = epoch.fronts[index - 1];
    const born = before
      ? frontsFromJump(gamma, before.gas, last.gas, leftEdge(first, time), time)
      : frontsFromPiston(gamma, first.leftSpeed, last.gas, time);
    epoch = { since: time, fronts: epoch.fronts.toSpliced(index, first === last ? 1 : 2, ...born) };
    epochs.push(epoch);
    meeting = nextMeeting(epoch.fronts, time);
  }
  return {
    until: meeting?.time ?? Number.POSITIVE_INFINITY,
    meetings: epochs.slice(1).map(({ since }) => since),
    gases: [...new Set(epochs.flatMap(({ fronts }) => fronts.map(({ gas }) => gas)))],
    massUpTo: (x, time) => massUpTo(gamma, epochs.findLast(({ since }) => since <= time)?.fronts ?? [], x, time),
  };
}
