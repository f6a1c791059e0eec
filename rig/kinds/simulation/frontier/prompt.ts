import { HOOK_NAME } from '../physics/names.js';

/** Follows the prompt of every task that has a scale. `budget` is in seconds of the counted clock. */
export function challengePrompt(budget: number): string {
  return `A test rig will score the page. By the time the page has loaded, define:

window.${HOOK_NAME} = {
  reset(params) {}, // Start again from exactly these parameters: plain numbers, lists and objects. All are given, and may lie outside your controls' ranges.
  step(dt) {},      // Carry on, as described above. Do not draw here.
  state() {},       // Return the present state as a plain object with the fields named above. Lists may be typed arrays. Every number must be finite.
  draw() {},        // Draw the present state, and change nothing. Readers watch your scored trials through this. It is never charged.
};

All four are synchronous. For each trial the rig loads the page afresh, and holds its animation and timers while it \
makes its calls, so you need no pause or test mode. Left alone, the page must show this same simulation: it starts by \
itself, and each frame advances this state and draws it. The drawing may be coarser than the state. Scale it to the \
parameters, so that what moves stays in view.

The budget is counted work, not time. In a trial, reset, step and state may do ${budget} billion units of work in all, \
divided among the calls as you like: any one of them may use the whole. A trial that goes over scores nothing. \
performance.now() and Date.now() read the count, at one millisecond for each million units, so the budget is \
${Number((budget * 1000).toPrecision(12))} ms on that clock from the start of reset, on every machine. Watch it, and leave a margin.
- An operator, an assignment, or a read of a property or an element costs about 1, and a call about 5. Variables and \
constants are free. So a turn of for (let i = 0; i < n; i++) s += a[i] * b[i] costs about 7.
- Math.sqrt, abs, min, max, floor and the like cost about 2. Math.sin, cos, exp, log, pow, atan2, hypot, random and \
the like cost about 20, as does ** with any exponent but a literal 2.
- Making an object, a list or a function costs about 20, and a typed array about 100, plus its length. Other built-ins, \
such as fill, set, slice, sort and Map's methods, cost about 20, plus 1 or more for each element that they handle.
- Loading the page has a budget of its own, of the same size. Keep it light.
- What cannot be counted is ruled out: WebAssembly, workers, WebGL and WebGPU, BigInt, eval, new Function, scripts \
added while the page runs, and libraries or anything else from the network. So are frames, leaving the page and \
overflowing the stack. Draw with a 2D canvas. In reset, step and state, use no regular expressions, XPath, XSLT or \
audio analysis, and do not read pixels back.
- Math.random is allowed, and is seeded.`;
}
