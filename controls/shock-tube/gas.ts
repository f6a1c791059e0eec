import { bisect } from './numerics.js';

export interface Gas {
  density: number;
  velocity: number;
  pressure: number;
}

/** Which way a wave runs through the gas: -1 is to the left. */
export type Heading = -1 | 1;

/** A shock or a centred fan. The two edges of a shock have the same speed. */
export interface Wave {
  behind: Gas;
  isFan: boolean;
  headSpeed: number;
  tailSpeed: number;
}

const MOST_PRESSURE = 1e4;

export const soundSpeed = (gamma: number, gas: Gas): number => Math.sqrt((gamma * gas.pressure) / gas.density);

/** The speed that the gas gains, along a wave's heading, when the wave takes it to `pressure`. */
function kick(gamma: number, gas: Gas, pressure: number): number {
  if (pressure > gas.pressure) {
    const massFlux = Math.sqrt((gas.density * ((gamma + 1) * pressure + (gamma - 1) * gas.pressure)) / 2);
    return (pressure - gas.pressure) / massFlux;
  }
  return ((2 * soundSpeed(gamma, gas)) / (gamma - 1)) * ((pressure / gas.pressure) ** ((gamma - 1) / (2 * gamma)) - 1);
}

function waveInto(gamma: number, ahead: Gas, heading: Heading, pressure: number): Wave {
  const ratio = pressure / ahead.pressure;
  const isFan = ratio <= 1;
  const strength = (gamma + 1) * ratio + gamma - 1;
  const behind = {
    density: ahead.density * (isFan ? ratio ** (1 / gamma) : strength / ((gamma - 1) * ratio + gamma + 1)),
    velocity: ahead.velocity + heading * kick(gamma, ahead, pressure),
    pressure,
  };
  const mach = isFan ? 1 : Math.sqrt(strength / (2 * gamma));
  const headSpeed = ahead.velocity + heading * mach * soundSpeed(gamma, ahead);
  const tailSpeed = isFan ? behind.velocity + heading * soundSpeed(gamma, behind) : headSpeed;
  return { behind, isFan, headSpeed, tailSpeed };
}

/** The exact Riemann solution: the waves that run left and right from a jump. */
export function wavesFromJump(gamma: number, left: Gas, right: Gas): [Wave, Wave] {
  const parting = right.velocity - left.velocity;
  const pressure = bisect((tried) => kick(gamma, left, tried) + kick(gamma, right, tried) + parting, 0, MOST_PRESSURE);
  return [waveInto(gamma, left, -1, pressure), waveInto(gamma, right, 1, pressure)];
}

/** The wave that brings the gas beside a piston to the piston's velocity. */
export function waveFromPiston(gamma: number, gas: Gas, heading: Heading, velocity: number): Wave {
  const pressure = bisect((tried) => kick(gamma, gas, tried) - heading * (velocity - gas.velocity), 0, MOST_PRESSURE);
  return waveInto(gamma, gas, heading, pressure);
}

/** In a simple wave that contains the gas `known`, the gas on the characteristic that moves at `speed`. */
export function inSimpleWave(gamma: number, known: Gas, heading: Heading, speed: number): Gas {
  const knownSound = soundSpeed(gamma, known);
  const sound = knownSound + ((heading * (speed - known.velocity) - knownSound) * (gamma - 1)) / (gamma + 1);
  const squeeze = (sound / knownSound) ** (2 / (gamma - 1));
  return {
    density: known.density * squeeze,
    velocity: speed - heading * sound,
    pressure: known.pressure * squeeze ** gamma,
  };
}
