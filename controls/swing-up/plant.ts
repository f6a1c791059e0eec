export interface Params {
  gravity: number;
  cartMass: number;
  maxForce: number;
  railLimit: number;
  lengths: number[];
  masses: number[];
}

/** Writes the rate of change of `motion`, which is [x, v, ...angles, ...spins], into `rates`. */
export type Rates = (motion: Float64Array, force: number, rates: Float64Array) => void;

/** The chain's equations of motion. Keeping each rod's length makes the tensions a tridiagonal system. */
export function chainRates({ gravity, cartMass, lengths, masses }: Params): Rates {
  const links = lengths.length;
  // One spare entry, left at 0, stands for the rod that the last mass lacks.
  const perRod = (): Float64Array => new Float64Array(links + 1);
  const [sines, cosines, coupling, diagonal, tensions] = [perRod(), perRod(), perRod(), perRod(), perRod()];

  function solveTensions(motion: Float64Array, force: number): void {
    for (let rod = 0; rod < links; rod++) {
      const angle = motion[2 + rod] ?? 0;
      const sine = Math.sin(angle);
      const cosine = Math.cos(angle);
      const centripetal = (lengths[rod] ?? 0) * (motion[2 + links + rod] ?? 0) ** 2;
      const farMobility = 1 / (masses[rod] ?? 1);
      sines[rod] = sine;
      cosines[rod] = cosine;
      if (rod === 0) {
        diagonal[0] = farMobility + sine ** 2 / cartMass;
        tensions[0] = centripetal - gravity * cosine - (force * sine) / cartMass;
        continue;
      }
      const nearMobility = 1 / (masses[rod - 1] ?? 1);
      const shared = -(sine * (sines[rod - 1] ?? 0) + cosine * (cosines[rod - 1] ?? 0)) * nearMobility;
      const factor = shared / (diagonal[rod - 1] ?? 1);
      coupling[rod] = shared;
      diagonal[rod] = farMobility + nearMobility - factor * shared;
      tensions[rod] = centripetal - factor * (tensions[rod - 1] ?? 0);
    }
    for (let rod = links - 1; rod >= 0; rod--) {
      const fromNext = (coupling[rod + 1] ?? 0) * (tensions[rod + 1] ?? 0);
      tensions[rod] = ((tensions[rod] ?? 0) - fromNext) / (diagonal[rod] ?? 1);
    }
  }

  return (motion, force, rates) => {
    solveTensions(motion, force);
    let nearX = (force + (tensions[0] ?? 0) * (sines[0] ?? 0)) / cartMass;
    let nearY = 0;
    rates[0] = motion[1] ?? 0;
    rates[1] = nearX;
    for (let rod = 0; rod < links; rod++) {
      const sine = sines[rod] ?? 0;
      const cosine = cosines[rod] ?? 0;
      const tension = tensions[rod] ?? 0;
      const nextTension = tensions[rod + 1] ?? 0;
      const mass = masses[rod] ?? 1;
      const farX = (nextTension * (sines[rod + 1] ?? 0) - tension * sine) / mass;
      const farY = (nextTension * (cosines[rod + 1] ?? 0) - tension * cosine) / mass - gravity;
      rates[2 + rod] = motion[2 + links + rod] ?? 0;
      rates[2 + links + rod] = ((farX - nearX) * cosine - (farY - nearY) * sine) / (lengths[rod] ?? 1);
      nearX = farX;
      nearY = farY;
    }
  };
}
