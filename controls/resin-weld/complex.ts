/** A point of the plane, or the complex number x + iy. */
export interface Point {
  x: number;
  y: number;
}

export const ZERO: Point = { x: 0, y: 0 };

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const times = (a: Point, b: Point): Point => ({ x: a.x * b.x - a.y * b.y, y: a.x * b.y + a.y * b.x });
export const scaled = (a: Point, factor: number): Point => ({ x: a.x * factor, y: a.y * factor });
export const conjugate = (a: Point): Point => ({ x: a.x, y: -a.y });
export const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y;
export const cross = (a: Point, b: Point): number => a.x * b.y - a.y * b.x;
export const size = (a: Point): number => Math.sqrt(dot(a, a));
export const apart = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
export const total = (points: Point[]): Point => points.reduce(plus, ZERO);

/** The mirror image in the unit circle: one over the conjugate. */
export const reflected = (a: Point): Point => scaled(a, 1 / dot(a, a));

export const polar = (radius: number, angle: number): Point => ({
  x: radius * Math.cos(angle),
  y: radius * Math.sin(angle),
});
