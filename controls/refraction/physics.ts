import type { PhysicsCheck, Trial } from 'keepbench';

type Point = { x: number; y: number };
type Optics = Record<'lightSpeed' | 'outerIndex' | 'cauchyA' | 'cauchyB' | 'wavelength', number>;
type Params = Optics & Point & { direction: number; prism: Point[] };
type State = Point & { vx: number; vy: number };

/** A straight part of the path. */
type Leg = { heading: number; distance: number; index: number };

/** The velocity jumps at a face, and integrators differ by a step in when they see it. */
const BLIND = 0.01;

const glassIndex = ({ cauchyA, cauchyB, wavelength }: Optics): number => cauchyA + cauchyB / wavelength ** 2;
const corners = (...pairs: [number, number][]): Point[] => pairs.map(([x, y]) => ({ x, y }));

/** A scene is laid out square to the axes, where its path is easy to write down, and then turned by `tilt`. */
function trial(
  law: string,
  optics: Optics,
  tilt: number,
  prism: Point[],
  from: Point,
  legs: Leg[],
): Trial<Params, State> {
  const [cos, sin] = [Math.cos(tilt), Math.sin(tilt)];
  const turn = ({ x, y }: Point): Point => ({ x: x * cos - y * sin, y: x * sin + y * cos });
  const secondsOf = (leg: Leg): number => (leg.distance * leg.index) / optics.lightSpeed;

  function exact(t: number): State {
    const state = { ...turn(from), vx: 0, vy: 0 };
    let left = t;
    for (const leg of legs) {
      const [speed, seconds] = [optics.lightSpeed / leg.index, Math.min(left, secondsOf(leg))];
      state.vx = speed * Math.cos(leg.heading + tilt);
      state.vy = speed * Math.sin(leg.heading + tilt);
      state.x += state.vx * seconds;
      state.y += state.vy * seconds;
      left -= seconds;
      if (left <= 0) break;
    }
    return state;
  }

  const velocity = (name: 'vx' | 'vy') => (t: number) =>
    exact(t - BLIND)[name] === exact(t + BLIND)[name] ? exact(t)[name] : null;
  return {
    law,
    params: { ...optics, prism: prism.map(turn), ...turn(from), direction: (legs[0]?.heading ?? 0) + tilt },
    shape: exact(0),
    dt: 0.0005,
    duration: legs.reduce((sum, leg) => sum + secondsOf(leg), 0),
    compare: {
      x: { unit: '', tolerance: 0.025, expected: (t) => exact(t).x },
      y: { unit: '', tolerance: 0.025, expected: (t) => exact(t).y },
      vx: { unit: '/s', tolerance: 0.015, expected: velocity('vx') },
      vy: { unit: '/s', tolerance: 0.015, expected: velocity('vy') },
    },
  };
}

const check: PhysicsCheck<Params, State> = ({ between }) => {
  const materials = (outerIndex: number): Optics => ({
    lightSpeed: between(2, 3),
    outerIndex,
    cauchyA: between(1.45, 1.6),
    cauchyB: between(0.02, 0.035),
    wavelength: between(0.42, 0.62),
  });
  const slab = corners([-0.7, -2.5], [0.7, -2.5], [0.7, 2.5], [-0.7, 2.5]);
  /** The point from which a pulse reaches (x, y) after one unit. */
  const aimedAt = (x: number, y: number, heading: number): Point => ({
    x: x - Math.cos(heading),
    y: y - Math.sin(heading),
  });

  function wedge(): Trial<Params, State> {
    const optics = materials(between(1.1, 1.25));
    const [outer, glass] = [optics.outerIndex, glassIndex(optics)];
    const [incidence, apex] = [between(0.5, 0.9), between(0.4, 0.6)];
    const inside = Math.asin((outer / glass) * Math.sin(incidence));
    const leaving = apex + Math.asin((glass / outer) * Math.sin(inside - apex));
    // The pulse enters at the origin, 2 below the apex; the far face leans by the apex angle.
    const through = (2 * Math.sin(apex)) / Math.cos(inside - apex);
    const prism = corners([0, -1], [3 * Math.tan(apex), -1], [0, 2]);
    return trial(
      "A wedge bends the pulse at both faces by Snell's law.",
      optics,
      between(0, 6.28),
      prism,
      aimedAt(0, 0, incidence),
      [
        { heading: incidence, distance: 1, index: outer },
        { heading: inside, distance: through, index: glass },
        { heading: leaving, distance: 1.5, index: outer },
      ],
    );
  }

  function guided(): Trial<Params, State> {
    const optics = materials(1);
    const glass = glassIndex(optics);
    const incidence = between(1, 1.15);
    const [first, second] = [0.7 / Math.cos(incidence), (4.5 - 0.7 * Math.tan(incidence)) / Math.sin(incidence)];
    const toFarFace = 1.4 / Math.cos(incidence);
    const law = 'Past the critical angle, a pulse that starts in the glass is totally reflected.';
    return trial(law, optics, between(0, 6.28), slab, { x: 0, y: -2 }, [
      { heading: incidence, distance: first, index: glass },
      { heading: Math.PI - incidence, distance: 0.9 * Math.min(second, toFarFace), index: glass },
    ]);
  }

  function immersed(): Trial<Params, State> {
    const optics = materials(between(2.3, 2.6));
    const incidence = between(1.05, 1.25);
    const law = 'In a denser medium, the total reflection happens on the outside of the glass.';
    return trial(law, optics, between(0, 6.28), slab, aimedAt(-0.7, 0, incidence), [
      { heading: incidence, distance: 1, index: optics.outerIndex },
      { heading: Math.PI - incidence, distance: 1.5, index: optics.outerIndex },
    ]);
  }

  const bent = wedge();
  return {
    trials: { wedge: bent, guided: guided(), immersed: immersed() },
    picture: {
      starts: [bent.params, { ...bent.params, direction: bent.params.direction - 0.5 }],
      dt: 0.001,
      duration: 0.6,
    },
  };
};

export default check;
