// What passes between the rig and the meter inside the page.
import type { Shape } from '../shape.js';

export interface Handover {
  /** Instrumented, in order. */
  scripts: string[];
  /** Four 32-bit words. */
  seed: number[];
  /** The budget of loading, and of a trial. */
  units: number;
}

/** The calls of one trial. They hold nothing that the page is not told. */
export interface Instructions {
  /** As JSON. */
  params: string;
  steps: number[];
  read: 'always' | 'last';
  shape: Shape;
}
