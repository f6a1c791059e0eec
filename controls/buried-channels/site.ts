import type { PhysicsTools } from 'keepbench';

export const SIZE = 36;
export const SILT = 1;
const CELLS = SIZE * SIZE;
/** Wells in the east are 1 + this times as far apart as those in the west, so that difficulty is graded. */
const THINNING = 1.2;
/** Each well is the loneliest of this many places. More makes sites more alike, and the seed's luck smaller. */
const CANDIDATES = 60;

export interface Place {
  column: number;
  row: number;
}

type Chance = Pick<PhysicsTools, 'pick'>;

const range = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const inside = (index: number): boolean => index >= 0 && index < SIZE;
export const cellOf = ({ column, row }: Place): number => row * SIZE + column;

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

/** Silt, overlaid with streaks of gravel and clay until each fills a quarter of the cells. */
export function layGround(clay: number, gravel: number, { pick }: Chance): number[] {
  const ground = Array.from({ length: CELLS }, () => SILT);
  const cellsOf = (material: number): number => ground.filter((value) => value === material).length;
  for (;;) {
    const material = cellsOf(gravel) <= cellsOf(clay) ? gravel : clay;
    if (cellsOf(material) >= CELLS / 4) return ground;
    const start = { column: pick(range(0, SIZE - 1)), row: pick(range(0, SIZE - 1)) };
    const [east, north] = pick(DIRECTIONS);
    for (const along of range(0, pick(range(0, 4)))) {
      const place = { column: start.column + along * east, row: start.row + along * north };
      if (inside(place.column) && inside(place.row)) ground[cellOf(place)] = material;
    }
  }
}

export function drillWells(count: number, { pick }: Chance): Place[] {
  const wells: Place[] = [];
  const inland = range(1, SIZE - 2);
  const room = ({ column, row }: Place): number =>
    Math.min(SIZE, ...wells.map((well) => Math.sqrt((well.column - column) ** 2 + (well.row - row) ** 2))) /
    (1 + (THINNING * column) / SIZE);
  while (wells.length < count) {
    const places = Array.from({ length: CANDIDATES }, () => ({ column: pick(inland), row: pick(inland) }));
    const loneliest = places.reduce((best, place) => (room(place) > room(best) ? place : best));
    if (room(loneliest) > 0) wells.push(loneliest);
  }
  return wells;
}
