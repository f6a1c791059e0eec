import type { Random } from '../../../stats/random.js';
import { type Generator, sizeAt } from './generator.js';

const DAY_MS = 86_400_000;
const LONGEST_MOVE_LEVEL = 12;

const dayNumber = (year: number): number => Date.UTC(year, 0, 1) / DAY_MS;
const isoDate = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);
const days = (count: number): string => (count === 1 ? '1 day' : `${count} days`);

/** Moves in days that keep the date Gregorian, with a year of four digits, and never end where they began. */
function randomMoves(level: number, start: number, random: Random): number[] {
  const longest = Math.round(3 ** Math.min(level - 1, LONGEST_MOVE_LEVEL - 1));
  const count = level <= LONGEST_MOVE_LEVEL ? 1 : sizeAt(2 * (level - LONGEST_MOVE_LEVEL), 1, 150);
  const moves: number[] = [];
  let day = start;
  while (moves.length < count) {
    const direction = level > 2 && random.next() < 0.5 ? -1 : 1;
    const move = direction * random.int(Math.ceil(longest / 3), longest);
    if (day + move < dayNumber(1600) || day + move > dayNumber(9000) || day + move === start) continue;
    moves.push(move);
    day += move;
  }
  return moves;
}

function ask(start: string, moves: number[]): string {
  const [only] = moves;
  if (only !== undefined && moves.length === 1) {
    return `What date is ${days(Math.abs(only))} ${only > 0 ? 'after' : 'before'} ${start}?`;
  }
  const steps = moves.map((move) => `${move > 0 ? 'forward' : 'back'} ${days(Math.abs(move))}`);
  return `Start on ${start}. Go ${steps.join(', then ')}. What date is it now?`;
}

export const dates: Generator = {
  name: 'dates',
  title: 'Date arithmetic',
  generate(level, random) {
    const start = random.int(dayNumber(1950), dayNumber(2050));
    const moves = randomMoves(level, start, random);
    const end = moves.reduce((day, move) => day + move, start);
    return {
      question: ask(isoDate(start), moves),
      placeholder: 'YYYY-MM-DD',
      key: { form: 'date', given: [isoDate(start)], right: isoDate(end), nearMiss: isoDate(end + 1) },
    };
  },
};
