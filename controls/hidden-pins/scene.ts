import { type Chance, gaussian } from './chance.js';
import { type Ball, type Point, Table } from './table.js';

const SHOTS = 12_000;
const LONGEST = 2;
const HELD_BACK = 6000;

export type Shots = Record<'entries' | 'headings' | 'exits' | 'lengths', number[]>;

/** A shot from inside the table, and how far it rolls before its first bounce. */
export interface Sounding {
  ball: Ball;
  distance: number;
}

function pointWithin(reach: number, chance: Chance): Point {
  const [distance, angle] = [reach * Math.sqrt(chance()), 2 * Math.PI * chance()];
  return { x: distance * Math.cos(angle), y: distance * Math.sin(angle) };
}

export function scatterPins(count: number, radius: number, chance: Chance): Table {
  const table = new Table(radius);
  while (table.pins.length < count) {
    const pin = pointWithin(0.99 - radius, chance);
    if (!table.crowds(pin, 2 * radius + 0.002)) table.add(pin);
  }
  return table;
}

export function fireShots(table: Table, noise: number, chance: Chance): Shots {
  const shots: Shots = { entries: [], headings: [], exits: [], lengths: [] };
  while (shots.entries.length < SHOTS) {
    const entry = 2 * Math.PI * chance();
    const heading = entry + Math.PI + Math.asin(1.8 * chance() - 0.9);
    const ball = { x: Math.cos(entry), y: Math.sin(entry), dx: Math.cos(heading), dy: Math.sin(heading) };
    const end = table.roll(ball, LONGEST);
    if (!end || end.length < LONGEST * chance()) continue;
    shots.entries.push(entry);
    shots.headings.push(heading);
    shots.exits.push(end.exit + noise * gaussian(chance));
    shots.lengths.push(end.length + noise * gaussian(chance));
  }
  return shots;
}

export function holdBack(table: Table, chance: Chance): Sounding[] {
  const soundings: Sounding[] = [];
  while (soundings.length < HELD_BACK) {
    const heading = 2 * Math.PI * chance();
    const ball = { ...pointWithin(1, chance), dx: Math.cos(heading), dy: Math.sin(heading) };
    const hit = table.crowds(ball, table.radius) ? null : table.firstHit(ball);
    if (hit) soundings.push({ ball, distance: hit.distance });
  }
  return soundings;
}
