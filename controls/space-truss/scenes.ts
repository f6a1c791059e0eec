import type { PhysicsTools } from 'keepbench';
import type { Params, Vector } from './truss.js';

type Between = PhysicsTools['between'];
type Layout = Pick<Params, 'box' | 'supports' | 'points' | 'cases' | 'obstacles'>;
type Load = (point: Vector, number: number) => Vector;

const kN = (x: number, y: number, z: number): Vector => [x * 1e3, y * 1e3, z * 1e3];
const only =
  (loaded: number, force: Vector): Load =>
  (_, number) =>
    number === loaded ? force : [0, 0, 0];
const grid = (firsts: number[], seconds: number[], at: (first: number, second: number) => Vector): Vector[] =>
  firsts.flatMap((first) => seconds.map((second) => at(first, second)));
const onGround = (x: number, y: number): Vector => [x, y, 0];

function ring(count: number, radius: number, z: number, phase: number): Vector[] {
  return Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count + phase;
    return [radius * Math.cos(angle), radius * Math.sin(angle), z];
  });
}

function loaded(points: Vector[], loads: Load[]): Pick<Layout, 'points' | 'cases'> {
  return { points, cases: loads.map((load) => points.map(load)) };
}

export function cantilever(between: Between): Layout {
  const [span, halfWidth, halfHeight] = [between(15.7, 16.3), between(1.15, 1.25), between(1.35, 1.45)];
  return {
    box: { min: [0, -3, -4], max: [span, 3, 4] },
    supports: grid([-halfWidth, halfWidth], [-halfHeight, halfHeight], (y, z) => [0, y, z]),
    ...loaded(
      [[span, between(-1, 1), between(-1, 1)]],
      [
        () => kN(0, 0, -between(232, 248)),
        () => kN(0, between(70, 80), -between(90, 110)),
        () => kN(-between(60, 90), -between(70, 80), between(40, 50)),
      ],
    ),
    obstacles: [
      { centre: [span * between(0.5, 0.55), between(-0.3, 0.3), between(-0.3, 0.3)], radius: between(1.4, 1.6) },
    ],
  };
}

export function mast(between: Between): Layout {
  const [height, base, arm] = [between(28.5, 29.5), between(2.9, 3.1), between(4.3, 4.7)];
  const weight = (): number => -between(36, 44);
  const snapped =
    (wire: number): Load =>
    (_, number) =>
      kN(0, number === wire ? -between(66, 74) : 0, weight());
  return {
    box: { min: [-5, -4, 0], max: [5, 4, height] },
    supports: grid([-base, base], [-base, base], onGround),
    ...loaded(
      [[0, 0, height], ...grid([-arm, arm], [height - 3, height - 8], (x, z) => [x, 0, z])],
      [
        () => kN(between(19, 23), 0, weight()),
        () => kN(-between(19, 23), 0, weight()),
        () => kN(0, between(15, 19), weight()),
        snapped(1),
        snapped(4),
      ],
    ),
    obstacles: [],
  };
}

export function crane(between: Between): Layout {
  const [height, reach, base] = [between(14.7, 15.3), between(15.2, 15.8), between(1.75, 1.85)];
  return {
    box: { min: [-4, -3, 0], max: [reach, 3, height + 4] },
    supports: grid([-base, base], [-base, base], onGround),
    ...loaded(
      [1, 0.7, 0.4].map((part) => [part * reach, 0, height]),
      [
        only(0, kN(0, between(11, 14), -between(102, 108))),
        only(1, kN(0, -between(18, 22), -between(150, 160))),
        only(2, kN(between(22, 28), 0, -between(245, 265))),
        () => kN(-between(5, 10), -between(9, 11), 0),
      ],
    ),
    obstacles: [
      { centre: [between(8.1, 8.4), 0, between(6.6, 6.9)], radius: between(5.65, 5.85) },
      { centre: [between(4.3, 4.7), 0, 1], radius: between(1.85, 2.05) },
    ],
  };
}

export function bridge(between: Between): Layout {
  const [span, halfWidth, load] = [between(34.4, 35.6), between(2.3, 2.5), between(82, 88)];
  const traffic =
    (covers: (point: Vector) => boolean): Load =>
    (point) =>
      kN(0, 0, covers(point) ? -load : -load / 4);
  const panels = [1, 2, 3, 4, 5, 6, 7].map((panel) => (span * panel) / 8);
  return {
    box: { min: [0, -4, -1], max: [span, 4, 9] },
    supports: grid([0, span], [-halfWidth, halfWidth], onGround),
    ...loaded(grid(panels, [-halfWidth, halfWidth], onGround), [
      traffic(() => true),
      traffic(([x]) => x < 0.45 * span),
      traffic(([x]) => x > 0.55 * span),
      traffic(([, y]) => y > 0),
      () => kN(0, load / 6, -load / 4),
      () => kN(load / 8, -load / 6, -load / 4),
    ]),
    obstacles: [1, 3, 5, 7].map((panel) => ({ centre: [(span * panel) / 8, 0, 2.2], radius: between(1.8, 2) })),
  };
}

export function dome(between: Between): Layout {
  const [radius, load] = [between(13.7, 14.3), between(48, 52)];
  return {
    box: { min: [-radius, -radius, 0], max: [radius, radius, 12] },
    supports: ring(6, radius, 0, 0.1),
    ...loaded(
      [
        [0, 0, 10],
        ...ring(8, 0.4 * radius, 8.7, between(0.2, 0.3)),
        ...ring(16, 0.78 * radius, 5, between(0.12, 0.18)),
      ],
      [
        () => kN(0, 0, -load),
        ([x]) => kN(0, 0, x > 0 ? -load : -load / 5),
        ([, y]) => kN(0, load / 3, (load * y) / radius / 2),
        ([, y]) => kN(-load / 3, 0, y > 0 ? -load / 2 : 0),
      ],
    ),
    obstacles: [{ centre: [0, 0, 1], radius: between(6.5, 7) }],
  };
}

/** One irregular arrangement, shaken: wholly random ones differ in mass by more than pages do. */
export function scattered(between: Between): Layout {
  const shake = (): number => between(-0.3, 0.3);
  const shaken = ([x, y, z]: Vector): Vector => [x + shake(), y + shake(), z === 0 ? 0 : z + shake()];
  // biome-ignore format: tables
  const [supports, points, centres]: [Vector[], Vector[], Vector[]] = [
    [[-7.4, -5.8, 0], [1.2, -8.1, 0], [7.7, 1.9, 0], [-1.6, 1.1, 0], [-5.2, 7.3, 0]],
    [
      [-8.1, -7.2, 9.4], [-2.3, -4.6, 14.8], [6.9, -7.5, 6.1], [8.2, -1.4, 12.7], [1.4, 1.2, 11.9],
      [5.6, 8, 14.2], [7.9, 7.1, 5.8], [-3.1, 8.3, 13.1], [-8.4, 1.5, 15.2], [-7.8, 0.6, 5.6],
    ],
    [[-3.9, -3.6, 5.2], [3.8, -3.9, 8.6], [3.4, 4.2, 4.4], [-4.2, 4.1, 9.1]],
  ];
  const gust =
    (loadCase: number): Load =>
    (_, number) => {
      if (number % 8 !== loadCase && (3 * number + 7 * loadCase + number * loadCase) % 5 > 1) return [0, 0, 0];
      const heading = 2.4 * (10 * loadCase + number) + between(-0.15, 0.15);
      const [across, down] = [between(50, 60), 60 + 85 * Math.sin(1.7 * number + 2.9 * loadCase) + between(-8, 8)];
      return kN(across * Math.cos(heading), across * Math.sin(heading), -down);
    };
  return {
    box: { min: [-10, -10, 0], max: [10, 10, 16] },
    supports: supports.map(shaken),
    ...loaded(points.map(shaken), [0, 1, 2, 3, 4, 5, 6, 7].map(gust)),
    obstacles: centres.map((centre) => ({ centre: shaken(centre), radius: between(2.4, 2.7) })),
  };
}
