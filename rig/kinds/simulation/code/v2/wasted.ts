import { isRead } from '../v1/call-graph.js';
import { Graph } from '../v1/graph.js';
import { namesOf, referenceOf, spelledName } from '../v1/names.js';
import { bySite, SiteSet } from '../v1/site-set.js';
import { childOf, is, isFunction, type Site } from '../v1/tree.js';
import { findClosedObjects } from './escapes.js';
import { namesInText } from './outside-callers.js';
import { returnerOf } from './returned-functions.js';
import { variableFinder } from './variables.js';

/** Where a value goes: into a variable, into `object.member`, out of `function()`, or one of these two. */
type Sink = string;
const SEEN: Sink = 'anywhere that it might be seen';
const NOWHERE: Sink = 'nowhere';

/** Expressions that do nothing but make a value of their parts. */
const MAKES_VALUE = new Set([
  ...['TemplateLiteral', 'Property', 'SpreadElement'],
  ...'Binary Unary Array Object Member Chain Conditional Logical Sequence'
    .split(' ')
    .map((kind) => `${kind}Expression`),
]);

const stores = (site: Site): boolean => is(site, 'AssignmentExpression') || is(site, 'UpdateExpression');

const isMathCall = (site: Site): boolean =>
  is(site, 'CallExpression') && spelledName(childOf(site.children[0], 'object')) === 'Math';

/** A condition decides what else happens, and so is seen whatever becomes of the value that it picks. */
const isCondition = ({ role, parent }: Site): boolean =>
  role === 'test' || (role === 'left' && is(parent, 'LogicalExpression'));

const isTimesZero = (site: Site): boolean =>
  is(site, 'BinaryExpression') &&
  site.node.operator === '*' &&
  site.children.some((factor) => is(factor, 'Literal') && factor.node.value === 0);

/** A member stands for every member of its name, so its value counts as used if any namesake's is. */
function placeFinder(sites: Site[]): (site: Site | undefined) => Sink | null {
  const variableOf = variableFinder(sites);
  const closed = findClosedObjects(sites);
  return (site) => {
    const object = closed.size > 0 ? childOf(site, 'object') : undefined;
    return is(object, 'Identifier') && closed.has(object.node.name) ? referenceOf(site) : variableOf(site);
  };
}

const isCalled = (site: Site): boolean => site.role === 'callee' && is(site.parent, 'CallExpression');

/** Other code may call any method but a class's own, which the page calls by its name. */
function resultOf(maker: Site, called: Set<string | null>): Sink {
  const [name, ...others] = namesOf(maker);
  if (!name || others.length > 0 || maker.parent?.type.startsWith('Assign')) return SEEN;
  const isOwnMethod = is(maker.parent, 'MethodDefinition') && maker.parent.node.kind === 'method' && called.has(name);
  return isOwnMethod || !name.startsWith('.') ? `${name}()` : SEEN;
}

/**
 * The expressions whose value nothing ever sees: a statement that only makes one, and whatever goes only into a
 * variable, a member or a result that is itself never used. `run` are the sites that can run, each after its parent.
 */
export function findWasted(run: Site[]): SiteSet {
  const placeOf = placeFinder(run);
  const called = new Set(run.filter(isCalled).map(referenceOf));
  const sinks = bySite<Sink>(run);
  const sinkAt = (site: Site | null): Sink => (site && sinks[site.id]) ?? SEEN;
  const results = new Map(
    run
      .filter(isFunction)
      .flatMap(namesOf)
      .map((name) => [name, `${name}()`]),
  );
  const feeds = new Graph<Sink>();

  const sinkFromParent = (site: Site): Sink => {
    const { parent, role } = site;
    const maker = returnerOf(site);
    if (maker) return resultOf(maker, called);
    if (!parent || isCondition(site)) return SEEN;
    if (is(parent, 'ExpressionStatement')) return NOWHERE;
    if (is(parent, 'VariableDeclarator')) return placeOf(parent.children[0]) ?? SEEN;
    const passesOn = MAKES_VALUE.has(parent.type) || isMathCall(parent) || stores(parent);
    return passesOn || (role === 'callee' && is(site, 'Identifier')) ? sinkAt(parent) : SEEN;
  };
  const sinkOf = (site: Site): Sink => {
    if (isTimesZero(site)) return NOWHERE;
    const sink = sinkFromParent(site);
    return stores(site) ? (sink === NOWHERE && placeOf(site.children[0])) || SEEN : sink;
  };

  for (const site of run) {
    const sink = sinkOf(site);
    sinks[site.id] = sink;
    for (const handler of namesInText(site)) feeds.link(SEEN, handler);
    const name = isRead(site) ? referenceOf(site) : null;
    if (name === null) continue;
    // Calling a function uses what it holds, even if nothing uses what it gives back.
    feeds.link(isCalled(site) ? SEEN : sink, placeOf(site) ?? name);
    const result = results.get(name);
    if (result) feeds.link(isCalled(site) ? sinkAt(site.parent) : sink, result);
  }
  const used = feeds.reach([SEEN]);
  // A call that stands alone is made for what it does, as `velocity.add(gravity)` is.
  const acts = (site: Site): boolean => is(site, 'CallExpression') && !isMathCall(site) && sinkAt(site) === NOWHERE;
  const wasted = new SiteSet();
  for (const site of run) if (!used.has(sinkAt(site)) && !acts(site)) wasted.add(site);
  return wasted;
}
