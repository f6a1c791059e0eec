export interface Point {
  x: number;
  y: number;
}

/** A ball, and its unit direction. */
export interface Ball extends Point {
  dx: number;
  dy: number;
}

const CELLS = 40;
const CELL = 2 / CELLS;

const cellOf = (coordinate: number): number => Math.max(0, Math.min(CELLS - 1, Math.floor((coordinate + 1) / CELL)));

function distanceToRim({ x, y, dx, dy }: Ball): number {
  const along = x * dx + y * dy;
  return Math.sqrt(Math.max(0, along * along + 1 - x * x - y * y)) - along;
}

/** How far a ball rolls to leave cell number `cell`, along one axis. */
function distanceToWall(cell: number, position: number, direction: number): number {
  if (direction === 0) return Infinity;
  return ((direction > 0 ? cell + 1 : cell) * CELL - 1 - position) / direction;
}

/** The unit disc and its pins, each listed in every cell of a grid that it may touch. */
export class Table {
  readonly pins: Point[] = [];
  private readonly cells: Point[][] = Array.from({ length: CELLS * CELLS }, () => []);

  constructor(readonly radius: number) {}

  add(pin: Point): void {
    this.pins.push(pin);
    for (const cell of this.cellsAround(pin, this.radius)) cell.push(pin);
  }

  /** Whether any pin's centre is nearer to the point than `distance`. */
  crowds(point: Point, distance: number): boolean {
    const near = ({ x, y }: Point): boolean => (x - point.x) ** 2 + (y - point.y) ** 2 < distance ** 2;
    return this.cellsAround(point, distance).some((cell) => cell.some(near));
  }

  /** The first pin in the way of a ball that is outside every pin, or null if it reaches the rim. */
  firstHit({ x, y, dx, dy }: Ball): { pin: Point; distance: number } | null {
    let [column, row] = [cellOf(x), cellOf(y)];
    let nearest: Point | null = null;
    let distance = Infinity;
    while (column >= 0 && column < CELLS && row >= 0 && row < CELLS) {
      for (const pin of this.cells[row * CELLS + column] ?? []) {
        const ahead = (pin.x - x) * dx + (pin.y - y) * dy;
        const aside = (pin.x - x) * dy - (pin.y - y) * dx;
        if (ahead <= 0 || Math.abs(aside) >= this.radius) continue;
        const reach = ahead - Math.sqrt(this.radius ** 2 - aside ** 2);
        if (reach < distance) [nearest, distance] = [pin, reach];
      }
      const across = distanceToWall(column, x, dx);
      const up = distanceToWall(row, y, dy);
      if (distance <= Math.min(across, up)) break;
      if (across < up) column += Math.sign(dx);
      else row += Math.sign(dy);
    }
    return nearest && { pin: nearest, distance };
  }

  /** Where the ball leaves, as an angle, and how far it has rolled; null if that would be more than `longest`. */
  roll(start: Ball, longest: number): { exit: number; length: number } | null {
    const ball = { ...start };
    for (let length = 0; ; ) {
      const hit = this.firstHit(ball);
      const distance = hit?.distance ?? distanceToRim(ball);
      length += distance;
      if (length > longest) return null;
      ball.x += distance * ball.dx;
      ball.y += distance * ball.dy;
      if (!hit) return { exit: Math.atan2(ball.y, ball.x), length };
      const [outX, outY] = [ball.x - hit.pin.x, ball.y - hit.pin.y];
      // Dividing by the normal's own length, not the radius, stops rounding from growing the ball's speed.
      const turn = (2 * (ball.dx * outX + ball.dy * outY)) / (outX * outX + outY * outY);
      ball.dx -= turn * outX;
      ball.dy -= turn * outY;
    }
  }

  private cellsAround({ x, y }: Point, reach: number): Point[][] {
    const around: Point[][] = [];
    for (let row = cellOf(y - reach); row <= cellOf(y + reach); row++) {
      around.push(...this.cells.slice(row * CELLS + cellOf(x - reach), row * CELLS + cellOf(x + reach) + 1));
    }
    return around;
  }
}
