import { buildCallGraph, type CallGraph, callablesIn, calledInText, type Vertex } from './call-graph.js';
import { withoutDeadCode } from './dead-code.js';
import { bindingOf, lastName, referenceOf } from './names.js';
import { childOf, is, isFunction, type Site } from './tree.js';

export interface ScriptLoops {
  /** The calls, or the `draw` of a p5 sketch, that keep the page going. */
  repeating: Site[];
  /** The requests for a frame that do not. */
  idle: Site[];
}

const FRAME_REQUEST = /^(webkit|moz|ms|o)?requestAnim(ation)?Frame$/i;
/** Calls that repeat by themselves: three.js, Babylon.js, Matter.js, PixiJS, GSAP, D3 and Phaser. */
const SELF_REPEATING =
  /^\w*\.(setAnimationLoop|runRenderLoop)$|^(Runner|Render|Engine)\.run$|^(ticker|shared)\.add$|^d3\.(timer|interval)$|^Phaser\.Game$/;
const LOOP_STATEMENT = /^(While|DoWhile|For)Statement$/;
/** A timer that is slower than this is a clock or a spawner. */
const SLOWEST_FRAME_MS = 1000;

function qualifiedName(callee: Site | undefined): string {
  return `${lastName(childOf(callee, 'object')) ?? ''}.${lastName(callee)}`;
}

/** The value of a number or a product of numbers, such as `60 * 1000`. */
function constantIn(site: Site | undefined): number | null {
  if (site?.node.type === 'Literal') return Number(site.node.value);
  if (site?.node.type !== 'BinaryExpression' || site.node.operator !== '*') return null;
  const [left, right] = [constantIn(site.children[0]), constantIn(site.children[1])];
  return left === null || right === null ? null : left * right;
}

function isSlow(delay: Site | undefined): boolean {
  return (constantIn(delay) ?? 0) > SLOWEST_FRAME_MS;
}

/** The callee and the arguments, seen through `f.call(window, ...)`. */
function partsOf({ children }: Site): (Site | undefined)[] {
  return lastName(children[0]) === 'call' ? [childOf(children[0], 'object'), ...children.slice(2)] : children;
}

function callbacksOf(call: Site): Vertex[] {
  const [, callback] = partsOf(call);
  return is(callback, 'Literal') ? [calledInText(callback)] : callablesIn(callback);
}

/** Names given to `requestAnimationFrame`, as in `const raf = window.requestAnimationFrame || ...`. */
function findFrameRequests(sites: Site[]): (callee: Site | undefined) => boolean {
  const aliases = new Set<string | null>();
  const isRequest = (value: Vertex): boolean =>
    typeof value === 'string' && FRAME_REQUEST.test(value.startsWith('.') ? value.slice(1) : value);
  for (const site of sites) {
    const binding = bindingOf(site);
    if (binding && callablesIn(binding.value).some(isRequest)) aliases.add(referenceOf(binding.target));
  }
  aliases.delete(null);
  return (callee) => FRAME_REQUEST.test(lastName(callee) ?? '') || aliases.has(referenceOf(callee));
}

/** `while (true) await nextFrame()`, or an async function that waits and then calls itself. */
function waitsRepeatedly(wait: Site, graph: CallGraph): boolean {
  const [callee, ...values] = wait.children[0]?.children ?? [];
  const awaited = graph.runs.reach([callee, ...values].flatMap(callablesIn));
  if (!awaited.has('requestAnimationFrame') && !awaited.has('setTimeout')) return false;
  for (let site = wait.parent; site && site !== wait.owner; site = site.parent) {
    if (LOOP_STATEMENT.test(site.node.type)) return true;
  }
  return wait.owner !== null && graph.runs.reach(graph.runs.successors(wait.owner)).has(wait.owner);
}

/** `iterations: Infinity` of the Web Animations API, and `repeat: -1` of GSAP. */
function isEndlessOption(site: Site): boolean {
  const binding = is(site, 'Property') && site.parent?.role === 'arguments' ? bindingOf(site) : null;
  const option = lastName(binding?.target);
  if (option === 'iterations') return lastName(binding?.value) === 'Infinity';
  return option === 'repeat' && is(binding?.value, 'UnaryExpression');
}

function findSketchLoop(sites: Site[]): Site[] {
  const calls = sites.filter((site) => is(site, 'CallExpression'));
  const callsOf = (name: string): Site[] => calls.filter((call) => lastName(call.children[0]) === name);
  const nameOf = (site: Site | null): string | null =>
    lastName(childOf(site, 'id') ?? bindingOf(site?.parent ?? null)?.target);
  const stopsAtOnce = callsOf('noLoop').some(
    (call) => call.parent?.parent?.parent === call.owner && /^(setup|draw)$/.test(nameOf(call.owner) ?? ''),
  );
  if (stopsAtOnce && callsOf('loop').length === 0) return [];
  return sites.filter((site) => isFunction(site) && !is(site.parent, 'MethodDefinition') && nameOf(site) === 'draw');
}

const ENOUGH = 3;

const mayRepeat = ({ type }: Site): boolean =>
  type === 'CallExpression' || type === 'NewExpression' || type === 'AwaitExpression' || type === 'Property';

export function findScriptLoops(allSites: Site[], usesP5: boolean): ScriptLoops {
  const sites = withoutDeadCode(allSites);
  return loopsIn(allSites, sites, buildCallGraph(sites, usesP5), usesP5);
}

/** `sites` are those of `allSites` that are not dead code, and `graph` is theirs. */
export function loopsIn(allSites: Site[], sites: Site[], graph: CallGraph, usesP5: boolean): ScriptLoops {
  const isFrameRequest = findFrameRequests(sites);
  const runsSomething = (call: Site): boolean =>
    [...graph.runs.reach(callbacksOf(call))].some((vertex) => typeof vertex === 'object');

  const repeats = (site: Site): boolean => {
    if (site.type === 'AwaitExpression') return waitsRepeatedly(site, graph);
    if (site.type !== 'CallExpression' && site.type !== 'NewExpression') return isEndlessOption(site);
    const [callee, callback, delay] = partsOf(site);
    const name = referenceOf(callee);
    if (name === 'setInterval') return !isSlow(delay) && runsSomething(site);
    if (isFrameRequest(callee) || (name === 'setTimeout' && !isSlow(delay))) {
      return site.owner !== null && graph.runs.reach(callbacksOf(site)).has(site.owner);
    }
    return SELF_REPEATING.test(qualifiedName(callee)) && callback !== undefined && !is(callback, 'Literal');
  };

  const repeating = usesP5 ? findSketchLoop(sites).slice(0, ENOUGH) : [];
  for (const site of sites) {
    if (repeating.length < ENOUGH && mayRepeat(site) && graph.reachable.has(site.owner) && repeats(site))
      repeating.push(site);
  }
  const isRequest = (site: Site): boolean => is(site, 'CallExpression') && isFrameRequest(site.children[0]);
  return { repeating, idle: repeating.length > 0 ? [] : allSites.filter(isRequest) };
}
