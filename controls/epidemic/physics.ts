import type { Comparison, PhysicsCheck, Trial } from 'keepbench';

type State = Record<'susceptible' | 'exposed' | 'infectious' | 'recovered', number>;
type Rates = 'transmissionRate' | 'incubationPeriod' | 'infectiousPeriod' | 'vaccinationRate';
type Params = State & Record<Rates | 'lockdownDay' | 'lockdownFactor', number>;

const common = { shape: { susceptible: 0, exposed: 0, infectious: 0, recovered: 0 }, dt: 0.005 };
const sumOf = (groups: State): number => groups.susceptible + groups.exposed + groups.infectious + groups.recovered;
const people = (tolerance: number, expected: (t: number) => number): Comparison<State> => ({
  unit: 'people',
  tolerance,
  expected,
});

const check: PhysicsCheck<Params, State> = ({ between, solve }) => {
  const town = (changes: Partial<Params>): Params => ({
    transmissionRate: between(0.5, 0.8),
    incubationPeriod: between(2, 4),
    infectiousPeriod: between(5, 8),
    vaccinationRate: 0,
    lockdownDay: 1000,
    lockdownFactor: between(0.2, 0.4),
    susceptible: Math.round(between(7000, 9000)),
    exposed: Math.round(between(100, 200)),
    infectious: Math.round(between(100, 200)),
    recovered: Math.round(between(800, 1500)),
    ...changes,
  });

  function courseOf(params: Params): (t: number) => State {
    const { susceptible, exposed, infectious, recovered } = params;
    function rates(now: State, t: number): State {
      const contact = params.transmissionRate * (t < params.lockdownDay ? 1 : params.lockdownFactor);
      const infected = (contact * now.susceptible * now.infectious) / sumOf(params);
      const vaccinated = params.vaccinationRate * now.susceptible;
      const [ill, well] = [now.exposed / params.incubationPeriod, now.infectious / params.infectiousPeriod];
      return {
        susceptible: -infected - vaccinated,
        exposed: infected - ill,
        infectious: ill - well,
        recovered: well + vaccinated,
      };
    }
    return solve({ susceptible, exposed, infectious, recovered }, rates, 0.01);
  }

  function isolation(): Trial<Params, State> {
    const params = town({ transmissionRate: 0, exposed: 2000, vaccinationRate: between(0.02, 0.05) });
    const [onset, recovery] = [1 / params.incubationPeriod, 1 / params.infectiousPeriod];
    const infectious = (t: number): number =>
      params.infectious * Math.exp(-recovery * t) +
      ((params.exposed * onset) / (onset - recovery)) * (Math.exp(-recovery * t) - Math.exp(-onset * t));
    return {
      ...common,
      law: 'With no transmission the groups empty exponentially, like a chain of radioactive decays.',
      params,
      duration: 25,
      compare: {
        susceptible: people(40, (t) => params.susceptible * Math.exp(-params.vaccinationRate * t)),
        exposed: people(15, (t) => params.exposed * Math.exp(-onset * t)),
        infectious: people(15, infectious),
      },
    };
  }

  function outbreak(): Trial<Params, State> {
    const params = town({});
    const course = courseOf(params);
    const reproduction = params.transmissionRate * params.infectiousPeriod;
    const invariant = (groups: State): number =>
      Math.log(groups.susceptible) + (reproduction * groups.recovered) / sumOf(params);
    return {
      ...common,
      law: 'An unchecked outbreak keeps N and ln S + R0 R / N constant, which fixes its final size (with a reference solution).',
      params,
      duration: 70,
      compare: {
        infectious: people(25, (t) => course(t).infectious),
        population: { ...people(5, () => sumOf(params)), measured: sumOf },
        invariant: { unit: '', tolerance: 0.02, measured: invariant, expected: () => invariant(params) },
      },
    };
  }

  const locked = town({ lockdownDay: between(8, 13), vaccinationRate: between(0.005, 0.015) });
  const course = courseOf(locked);
  const early = town({});
  return {
    trials: {
      isolation: isolation(),
      outbreak: outbreak(),
      lockdown: {
        ...common,
        law: 'A lockdown and vaccination cut the outbreak short (reference solution).',
        params: locked,
        duration: 50,
        compare: {
          susceptible: people(50, (t) => course(t).susceptible),
          infectious: people(20, (t) => course(t).infectious),
          recovered: people(50, (t) => course(t).recovered),
        },
      },
    },
    picture: { starts: [early, { ...early, susceptible: 3000, infectious: 4000 }], dt: 0.01, duration: 14 },
  };
};

export default check;
