import type { Comparison, PhysicsCheck, Trial } from 'keepbench';

type Body = Record<'x' | 'y' | 'vx' | 'vy', number>;
type Pair = { star: Body; planet: Body };
type Params = Pair & Record<'G' | 'starMass' | 'planetMass', number>;
type State = Pair & { energy: number };

function eccentricAnomaly(meanAnomaly: number, eccentricity: number): number {
  let anomaly = meanAnomaly;
  for (let round = 0; round < 100; round++) anomaly = meanAnomaly + eccentricity * Math.sin(anomaly);
  return anomaly;
}

const check: PhysicsCheck<Params, State> = ({ between, pick }) => {
  /** Both bodies at any time, from Kepler's equation. They start near their furthest apart. */
  function orbit(eccentricity: number, massRatio: number, drift: number) {
    const masses = { G: between(1.3, 2), starMass: between(4, 7), planetMass: 0 };
    masses.planetMass = masses.starMass * massRatio;
    const total = masses.starMass + masses.planetMass;
    const [axis, tilt, sense, start] = [between(1.2, 1.6), between(0, 6.28), pick([-1, 1]), between(2.6, 3.6)];
    const minor = sense * axis * Math.sqrt(1 - eccentricity ** 2);
    const meanMotion = Math.sqrt((masses.G * total) / axis ** 3);

    function at(t: number): Pair {
      const anomaly = eccentricAnomaly(start + meanMotion * t, eccentricity);
      const rate = meanMotion / (1 - eccentricity * Math.cos(anomaly));
      const [u, v] = [axis * (Math.cos(anomaly) - eccentricity), minor * Math.sin(anomaly)];
      const [du, dv] = [-axis * Math.sin(anomaly) * rate, minor * Math.cos(anomaly) * rate];
      const [cos, sin] = [Math.cos(tilt), Math.sin(tilt)];
      const body = (share: number): Body => ({
        x: share * (u * cos - v * sin) + drift * t,
        y: share * (u * sin + v * cos),
        vx: share * (du * cos - dv * sin) + drift,
        vy: share * (du * sin + dv * cos),
      });
      return { star: body(-masses.planetMass / total), planet: body(masses.starMass / total) };
    }

    const energy = (total * drift ** 2) / 2 - (masses.G * masses.starMass * masses.planetMass) / (2 * axis);
    return { params: { ...masses, ...at(0) }, at, energy, period: (2 * Math.PI) / meanMotion };
  }

  function trial(law: string, { params, at, energy, period }: ReturnType<typeof orbit>): Trial<Params, State> {
    const field = (body: keyof Pair, name: keyof Body, tolerance: number): Comparison<State> => ({
      unit: '',
      tolerance,
      measured: (state) => state[body][name],
      expected: (t) => at(t)[body][name],
    });
    return {
      law,
      params,
      shape: { ...at(0), energy },
      dt: 0.0001,
      duration: 1.2 * period,
      compare: {
        'planet-x': field('planet', 'x', 0.03),
        'planet-vy': field('planet', 'vy', 0.12),
        'star-y': field('star', 'y', 0.01),
        energy: { unit: '', tolerance: 0.02 * Math.abs(energy), expected: () => energy },
      },
    };
  }

  const round = orbit(between(0.1, 0.25), between(0.1, 0.2), 0);
  return {
    trials: {
      round: trial("A nearly round orbit follows Kepler's equation, with the period of the third law.", round),
      eccentric: trial(
        'An eccentric orbit sweeps through its closest approach and returns, with its energy unchanged.',
        orbit(between(0.5, 0.65), between(0.1, 0.2), 0),
      ),
      binary: trial(
        'Two bodies of like mass circle a centre of mass that drifts at a steady speed.',
        orbit(between(0.3, 0.45), between(0.5, 0.8), between(0.2, 0.4)),
      ),
    },
    picture: {
      starts: [round.params, { ...round.params, ...round.at(round.period / 2) }],
      dt: 0.001,
      duration: round.period / 4,
    },
  };
};

export default check;
