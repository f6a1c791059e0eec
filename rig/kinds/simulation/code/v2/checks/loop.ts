import type { Check } from '../../../../../records/score.js';
import { callablesIn } from '../../v1/call-graph.js';
import { judgeLoops, usesP5 } from '../../v1/checks/loop.js';
import { findDeclaredAnimations } from '../../v1/declared-animations.js';
import { lastName } from '../../v1/names.js';
import { loopsIn } from '../../v1/script-loops.js';
import { is, type Site } from '../../v1/tree.js';
import { postsMessage } from '../messages.js';
import type { Source } from '../source.js';

const MOST_TRIED = 16;

/** The `make(a)` of `requestAnimationFrame(make(a)(b))`. */
function curriedCallbackOf({ type, children: [callee, callback] }: Site): Site | undefined {
  if (type !== 'CallExpression' || lastName(callee) !== 'requestAnimationFrame') return undefined;
  let first = callback;
  while (is(first, 'CallExpression') && is(first.children[0], 'CallExpression')) first = first.children[0];
  return first === callback ? undefined : first;
}

/** A message whose answer leads to the same message again, or a frame whose curried callback leads to the next. */
function findRoundTrips({ run, graph }: Source): Site[] {
  const startOf = (site: Site): Site | undefined => (postsMessage(site) ? site.children[0] : curriedCallbackOf(site));
  const calls = run.sites.filter(startOf).slice(0, MOST_TRIED);
  return calls.filter((call) => call.owner && graph.runs.reach(callablesIn(startOf(call))).has(call.owner));
}

function playsKeyframes(site: Site): boolean {
  const [callee, keyframes] = is(site, 'CallExpression') ? site.children : [];
  const isOnElement = is(callee, 'MemberExpression') && lastName(callee) === 'animate';
  return isOnElement && site.children.length === 3 && /^(Array|Object)Expression$/.test(keyframes?.type ?? '');
}

/** What plays once counts only where the page tries no loop: a flourish must not stand in for one that is broken. */
function findPlayedOnce({ html, elements, running, rejected, run }: Source): number[] {
  if (rejected.length > 0) return [];
  if (running.length === 0) return findDeclaredAnimations(html, elements, true);
  return run.sites.filter(playsKeyframes).map(({ offset }) => offset);
}

/** 2 points for an animation loop that is started and that repeats, or for an animation that needs none. */
export function checkLoop(source: Source): Check {
  const loops = loopsIn(source.sites, source.possible, source.graph, usesP5(source));
  const repeating = loops.repeating.length > 0 ? loops.repeating : findRoundTrips(source);
  const check = judgeLoops(source, { ...loops, repeating });
  const once = check.points === 0 && loops.idle.length === 0 ? findPlayedOnce(source) : [];
  return once.length > 0 ? { ...check, points: check.max, evidence: source.quoter.quote(once, 'Plays once') } : check;
}
