// The three tubes. The layers were found by a search for runs with many meetings before a fan meets anything, which
// stay so when every number moves a little.
import type { PhysicsTools } from 'keepbench';
import type { Gas } from './gas.js';
import { blastAlone, firstLayer, layersAndBlast, placed, type Tube, withCompression, withJump } from './tube.js';

/** Gives a number near the one given. */
type Near = (value: number) => number;

const SPREAD = 0.01;

const gasNear = (near: Near, density: number, velocity: number, pressure: number): Gas => ({
  density: near(density),
  velocity: near(velocity),
  pressure: near(pressure),
});

/** Two strong shocks, one in gas that is being stretched and one in gas that is being squeezed. */
function graded(near: Near): Tube {
  const flows = {
    left: { velocity: near(2.7), stretch: near(2), pressure: near(1) },
    middle: { velocity: near(0.15), stretch: near(0.55), pressure: near(9.5) },
    right: { velocity: near(-0.85), stretch: near(-1.15), pressure: near(0.35) },
  };
  return blastAlone(near(1.4), flows, near(0.43));
}

/** Shocks that meet each other, contact surfaces and a piston some thirty times. */
function layers(near: Near): Tube {
  let row = firstLayer(near(1.62), near(0.652), near(0.5), gasNear(near, 2.79, 0.18, 0.314));
  row = withJump(row, near(0.445), gasNear(near, 0.754, -0.113, 0.438));
  row = withJump(row, near(0.343), gasNear(near, 3.22, -0.721, 0.449));
  row = withJump(row, near(0.246), gasNear(near, 2.08, -1.13, 0.397));
  row = withJump(row, near(0.351), gasNear(near, 4.04, -0.979, 0.786));
  return layersAndBlast(row, {
    middle: { velocity: near(-0.6), stretch: near(0.6), pressure: near(9) },
    right: { velocity: near(-1.2), stretch: near(-0.25), pressure: near(0.6) },
  });
}

/** Two smooth compressions that become shocks, and then meet each other and more. */
function births(near: Near): Tube {
  let row = firstLayer(near(1.26), near(0.427), near(0.51), gasNear(near, 8, 0.601, 3.05));
  row = withCompression(row, 1, near(0.182), near(0.09), near(0.4));
  row = withCompression(row, -1, near(0.271), near(0.121), near(0.178));
  row = withJump(row, near(0.611), gasNear(near, 3.81, -1.74, 0.888));
  return layersAndBlast(row, {
    middle: { velocity: near(-1.2), stretch: near(-0.3), pressure: near(5) },
    right: { velocity: near(-2.6), stretch: near(0.5), pressure: near(1.8) },
  });
}

export const SCENES = { graded, layers, births };

export function drawTube(scene: (near: Near) => Tube, { between, pick }: PhysicsTools): Tube {
  const tube = scene((value) => value * between(1 - SPREAD, 1 + SPREAD));
  const heading = pick([-1, 1] as const);
  return placed(tube, heading, -heading * between(0.5, 1.5));
}
