export interface Point {
  x: number;
  y: number;
}

export interface Muscle {
  a: number;
  b: number;
}

export interface Body {
  points: Point[];
  muscles: Muscle[];
}

const SQUARE = 0.25;
const RING_POINTS = 16;

/** `rows` are as the prompt draws them, the top one first. */
function fromSquares(...rows: string[]): Body {
  const squares = rows
    .toReversed()
    .flatMap((marks, y) => [...marks].flatMap((mark, x) => (mark === '#' ? [{ x, y }] : [])));
  const isCorner = (point: Point, square: Point): boolean =>
    [0, 1].includes(point.x - square.x) && [0, 1].includes(point.y - square.y);
  const columns = (rows[0]?.length ?? 0) + 1;
  const grid = Array.from({ length: (rows.length + 1) * columns }, (_, index) => ({
    x: index % columns,
    y: Math.floor(index / columns),
  }));
  const corners = grid.filter((point) => squares.some((square) => isCorner(point, square)));
  const muscles = corners.flatMap((from, a) =>
    corners.flatMap((to, b) =>
      a < b && squares.some((square) => isCorner(from, square) && isCorner(to, square)) ? [{ a, b }] : [],
    ),
  );
  return { points: corners.map(({ x, y }) => ({ x: x * SQUARE, y: y * SQUARE })), muscles };
}

function ring(): Body {
  const points = Array.from({ length: RING_POINTS }, (_, index) => {
    const radius = index % 2 === 0 ? 0.48 : 0.27;
    const angle = (2 * Math.PI * index) / RING_POINTS;
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
  return { points, muscles: points.flatMap((_, a) => [1, 2].map((ahead) => ({ a, b: (a + ahead) % RING_POINTS }))) };
}

export const BODIES: Record<string, Body> = {
  worm: fromSquares('#######'),
  arch: fromSquares('####', '#..#'),
  cross: fromSquares('.#.', '###', '.#.'),
  stairs: fromSquares('#..', '##.', '###'),
  zigzag: fromSquares('.###', '##..'),
  ring: ring(),
};
