import { Graph } from './graph.js';
import { bindingOf, functionsByName, lastName, namesOf, referenceOf } from './names.js';
import { childOf, is, isFunction, parameterOf, type Site } from './tree.js';

/** A function, a reference such as `loop` or `.update`, or null for the top level of the page. */
export type Vertex = Site | string | null;

export interface CallGraph {
  /** What runs what: directly, as a callback, or through another name. Listening for an event is not running. */
  runs: Graph<Vertex>;
  /** What the page can come to run, on load or on some event. */
  reachable: Set<Vertex>;
}

const LISTENS = /^(addEventListener|removeEventListener|on|once|onChange|observe)$/;
/** Stands for every method, in `table[key]()`. */
export const ANY_METHOD = '[]';
/** The methods that a browser calls on a custom element or a listener object. */
const BROWSER_HOOK = /^\.(connectedCallback|handleEvent)$/;
/** The globals that p5.js calls by itself. */
const SKETCH_HOOK = /^\.?(setup|draw|preload|(mouse|key|touch)[A-Z]\w+)$/;

/** The functions and references that an expression may stand for, seen through `bind`, `||` and `?:`. */
export function callablesIn(expression: Site | undefined): Vertex[] {
  const found: Vertex[] = [];
  const pending = [expression];
  for (let site = pending.pop(); site; site = pending.pop()) {
    const first = site.children.at(0);
    if (isFunction(site)) found.push(site);
    else if (lastName(site) === 'callee' && lastName(first) === 'arguments') found.push(site.owner);
    else if (site.type === 'LogicalExpression' || site.type === 'ConditionalExpression') {
      pending.push(...site.children.filter((child) => child.role !== 'test'));
    } else if (site.type === 'CallExpression') {
      // Another call stands for what it returns, never for the function that it calls.
      if (lastName(first) === 'bind') pending.push(childOf(first, 'object'));
      else if (first && isFunction(first)) found.push(first);
      else if (referenceOf(first)) found.push(`${referenceOf(first)}()`);
    } else if (site.type === 'MemberExpression' && /^(call|apply)$/.test(lastName(site) ?? '')) pending.push(first);
    else if (site.type === 'MemberExpression' || referenceOf(site)) found.push(referenceOf(site) ?? ANY_METHOD);
  }
  return found;
}

export function isRead(site: Site): boolean {
  if (site.type !== 'Identifier' && site.type !== 'MemberExpression') return false;
  if (site.role === 'id' || site.role === 'params') return false;
  if (site.role === 'property' && site.isProperty) return false;
  if (site.isProperty) return is(site.parent?.parent, 'ObjectPattern');
  return !(site.role === 'left' && is(site.parent, 'AssignmentExpression'));
}

/** Whether the browser or a library calls this function, though the page never names it again. */
function isCalledFromOutside(definition: Site, names: string[], usesP5: boolean): boolean {
  const holder = definition.parent;
  if (is(holder, 'Property') && holder.parent?.role === 'arguments') return true;
  if (is(definition, 'FunctionExpression') && !bindingOf(holder)) return true;
  const isAssigned = is(holder, 'AssignmentExpression');
  const isHandler = (name: string): boolean => BROWSER_HOOK.test(name) || (isAssigned && /^\.?on[a-z]+$/.test(name));
  return names.length === 0 || names.some((name) => isHandler(name) || (usesP5 && SKETCH_HOOK.test(name)));
}

/** Lets a later version add the links that this one misses. */
export type MoreLinks = (runs: Graph<Vertex>, mentions: Graph<Vertex>) => void;

export function buildCallGraph(sites: Site[], usesP5: boolean, addLinks?: MoreLinks): CallGraph {
  const functions = functionsByName(sites);
  const runs = new Graph<Vertex>();
  const mentions = new Graph<Vertex>();
  const linkBoth = (from: Vertex, to: Vertex): void => {
    runs.link(from, to);
    mentions.link(from, to);
  };

  const addFunction = (site: Site): void => {
    const names = namesOf(site);
    const isConstructor = names.includes('.constructor');
    const owningClass = site.parent?.parent?.parent;
    for (const name of isConstructor && owningClass ? namesOf(owningClass) : names) linkBoth(name, site);
    if (is(site.parent, 'Property')) mentions.link(ANY_METHOD, site);
    if (isCalledFromOutside(site, names, usesP5)) mentions.link(site.owner, site);
  };
  const addCall = (site: Site): void => {
    const [callee, ...values] = site.children;
    for (const target of callablesIn(callee)) linkBoth(site.owner, target);
    if (LISTENS.test(lastName(callee) ?? '')) return;
    const own = functions.get(referenceOf(callee) ?? '') ?? [];
    values.forEach((value, position) => {
      for (const callback of callablesIn(value)) {
        // The page's own function runs a callback only if it calls that parameter. Any other is trusted to.
        if (own.length === 0 || typeof callback !== 'string') runs.link(site.owner, callback);
        for (const definition of own) runs.link(referenceOf(parameterOf(definition, position)) ?? '', callback);
      }
    });
    // setTimeout('tick()', 16)
    const code = values[0]?.node.type === 'Literal' && /^set(Timeout|Interval)$/.test(lastName(callee) ?? '');
    if (code) linkBoth(site.owner, calledInText(values[0]));
  };

  for (const site of sites) {
    if (isFunction(site)) addFunction(site);
    else if (site.type === 'CallExpression' || site.type === 'NewExpression') addCall(site);
    else if (isRead(site)) mentions.link(site.owner, referenceOf(site) ?? '');
    else if (site.type === 'ReturnStatement' && site.owner) {
      for (const returned of callablesIn(site.children[0])) {
        for (const name of namesOf(site.owner)) runs.link(`${name}()`, returned);
      }
    } else {
      const binding = bindingOf(site);
      const name = binding && !isFunction(binding.value) ? referenceOf(binding.target) : null;
      if (name !== null) for (const value of callablesIn(binding?.value)) runs.link(name, value);
    }
  }
  addLinks?.(runs, mentions);
  return { runs, reachable: mentions.reach([null]) };
}

/** The function that a string of code calls first. */
export function calledInText(literal: Site | undefined): string {
  const text = literal?.node.type === 'Literal' ? String(literal.node.value) : '';
  return /^\s*([\w$]+)\s*\(/.exec(text)?.[1] ?? '';
}
