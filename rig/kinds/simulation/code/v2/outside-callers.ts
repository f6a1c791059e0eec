import { ANY_METHOD, type Vertex } from '../v1/call-graph.js';
import type { Graph } from '../v1/graph.js';
import { namesOf, referenceOf } from '../v1/names.js';
import type { Element } from '../v1/page.js';
import { childOf, is, isFunction, type Site } from '../v1/tree.js';
import { findClosedObjects } from './escapes.js';

const CALL_IN_TEXT = /(?<![\w$])([A-Za-z_$][\w$]*)\(/g;
const WORD = /[\w$]+/g;
const HANDLER_IN_TEXT = /\bon[a-z]+=|javascript:/;
/** How Vue and Alpine name code in markup. */
const TEMPLATE_ATTRIBUTE = /^([@:]|[vx]-)/;

const NO_NAMES: string[] = [];

/** The functions that a handler calls, in markup that a script makes. */
export function namesInText(site: Site): string[] {
  const text = is(site, 'TemplateElement') ? site.node.value.raw : is(site, 'Literal') ? site.node.value : null;
  if (typeof text !== 'string' || !HANDLER_IN_TEXT.test(text)) return NO_NAMES;
  return [...text.matchAll(CALL_IN_TEXT)].map(([, name]) => String(name));
}

const isClass = (site: Site): boolean => is(site, 'ClassDeclaration') || is(site, 'ClassExpression');

/** Whatever, by running, hands this method to code that the page does not hold. */
function giversOf(method: Site, closed: Set<Site>, ownClasses: Set<string>): Vertex[] {
  const holder = method.parent;
  if (is(holder, 'Property')) return holder.parent && !closed.has(holder.parent) ? [method.owner] : [];
  // A library calls the methods of a class that extends one of its own.
  const owningClass = is(holder, 'MethodDefinition') ? holder.parent?.parent : null;
  const base = childOf(owningClass, 'superClass');
  if (!owningClass || !base || ownClasses.has(referenceOf(base) ?? '')) return [];
  return namesOf(owningClass).length > 0 ? namesOf(owningClass) : [method.owner];
}

/** Functions that no script names again, and that run all the same. A term in one of them must not lose its points. */
export function linkOutsideCallers(sites: Site[], elements: Element[], mentions: Graph<Vertex>): void {
  const hasMethods = sites.some((site) => isFunction(site) && is(site.parent, 'Property'));
  const closed = new Set(hasMethods ? findClosedObjects(sites).values() : []);
  const ownClasses = new Set(sites.filter(isClass).flatMap(namesOf));
  for (const site of sites) {
    for (const name of namesInText(site)) for (const callee of [name, `.${name}`]) mentions.link(site.owner, callee);
    if ((site.type as string) === 'JSXIdentifier' && 'name' in site.node)
      mentions.link(site.owner, String(site.node.name));
    if (!isFunction(site)) continue;
    if (is(site.parent, 'MethodDefinition')) mentions.link(ANY_METHOD, site);
    for (const giver of giversOf(site, closed, ownClasses)) mentions.link(giver, site);
  }
  for (const { name, value } of elements.flatMap(({ attrs }) => attrs)) {
    if (TEMPLATE_ATTRIBUTE.test(name)) for (const [word] of value.matchAll(WORD)) mentions.link(null, word);
  }
}
