import type { MeasuredCheck, MeasuredTrial } from 'keepbench';
import { analyse } from './analysis.js';
import { bridge, cantilever, crane, dome, mast, scattered } from './scenes.js';
import type { Params, Truss, Vector } from './truss.js';

/**
 * Between them the scenes cover the prompt's ranges of materials. Each keeps to a narrow band, since the value is a
 * mass, and the seed must not decide it. `nothing` is in kg.
 */
const SCENES = {
  cantilever: { layout: cantilever, yieldStress: 3.8e8, shape: 0.33, jointMass: 1.2, nothing: 4000 },
  mast: { layout: mast, yieldStress: 2.7e8, shape: 0.8, jointMass: 2, nothing: 7600 },
  crane: { layout: crane, yieldStress: 3.3e8, shape: 0.6, jointMass: 7.2, nothing: 5300 },
  bridge: { layout: bridge, yieldStress: 2.1e8, shape: 0.95, jointMass: 5, nothing: 8800 },
  dome: { layout: dome, yieldStress: 3e8, shape: 0.45, jointMass: 3, nothing: 12000 },
  scattered: { layout: scattered, yieldStress: 3.5e8, shape: 0.7, jointMass: 4, nothing: 7000 },
};

const MOST_NODES = 200;
const MOST_BARS = 2000;

const check: MeasuredCheck<Params, Truss> = ({ between, upTo, rule }) => {
  function trial(scene: (typeof SCENES)[keyof typeof SCENES]): MeasuredTrial<Params, Truss> {
    const params: Params = {
      modulus: between(1.95e11, 2.1e11),
      density: between(7700, 7900),
      yieldStress: scene.yieldStress * between(0.97, 1.03),
      shape: scene.shape * between(0.95, 1.05),
      jointMass: scene.jointMass * between(0.9, 1.1),
      ...scene.layout(between),
    };
    return {
      params,
      steps: new Array<number>(40).fill(0.1),
      read: 'last',
      shape: { nodes: upTo<Vector>(MOST_NODES, [0, 0, 0]), bars: upTo(MOST_BARS, { a: 0, b: 0, area: 0 }) },
      nothing: scene.nothing,
      judge([truss = { nodes: [], bars: [] }]) {
        const { mass } = analyse(truss, params, rule);
        const parts = `${truss.nodes.length} nodes and ${truss.bars.length} bars`;
        return { value: mass, summary: `${mass.toFixed(1)} kg, with ${parts}` };
      },
    };
  }

  return {
    trials: Object.fromEntries(Object.entries(SCENES).map(([id, scene]) => [id, trial(scene)])),
    combine: 'geometric mean',
    describe(value, trials) {
      const standing = Object.values(trials).filter((reached) => reached !== null).length;
      return `a typical mass of ${value.toFixed(0)} kg, with ${standing} of 6 trusses within the rules`;
    },
  };
};

export default check;
