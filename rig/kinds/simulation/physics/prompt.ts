import { HOOK_NAME } from './names.js';

/** Follows the prompt of every task that has a physics check. The task's own words name the fields. */
export const HOOK_PROMPT = `A test rig will check the physics. By the time the page has loaded, define:

window.${HOOK_NAME} = {
  reset(params) {}, // Start again at time 0 from exactly these parameters. All are given, and may lie outside your controls' ranges.
  step(dt) {},      // Advance by exactly dt, however small, in as many substeps as accuracy needs. Do not draw here.
  state() {},       // Return the present state as a plain object with the fields named above.
};

All three are synchronous. The rig stops the page's clock while it calls them, so you need no pause or test mode. Add \
no randomness, speed limit, damping or restart of your own inside them. The animation must be this same simulation: it \
starts by itself, each frame advances this state and draws it, and after a reset it carries on from the new state. \
Scale the drawing to the parameters, so that what moves stays in view.`;
