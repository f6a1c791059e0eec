/** SI units, with z up. */
export type Vector = [x: number, y: number, z: number];

export interface Obstacle {
  centre: Vector;
  radius: number;
}

export interface Params {
  modulus: number;
  density: number;
  yieldStress: number;
  shape: number;
  jointMass: number;
  box: { min: Vector; max: Vector };
  supports: Vector[];
  points: Vector[];
  cases: Vector[][];
  obstacles: Obstacle[];
}

export interface Truss {
  nodes: Vector[];
  bars: { a: number; b: number; area: number }[];
}

export const AXES = [0, 1, 2] as const;
export const minus = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const times = (a: Vector, by: number): Vector => [a[0] * by, a[1] * by, a[2] * by];
export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const size = (a: Vector): number => Math.sqrt(dot(a, a));
