import type { AnyNode, Program } from 'acorn';
import { MAX_TREE_DEPTH, OverLimit } from '../limits.js';

/** A node of the syntax tree, with its surroundings. */
export interface Site<Node extends AnyNode = AnyNode> {
  /** Its place among all the sites of the file. */
  id: number;
  node: Node;
  /** The node's type again. Nodes come in many shapes, so reading it from here is several times faster. */
  type: Node['type'];
  parent: Site | null;
  /** The parent's field that holds it, such as `left` or `arguments`. */
  role: string;
  /** Its place among the parent's children. */
  index: number;
  depth: number;
  children: Site[];
  /** The function that it is in; null at the top level. */
  owner: Site | null;
  /** Its offset in the file. */
  offset: number;
  /** The name that it spells: an identifier, or a string that is a key, as in `a['drag']` and `{ 'drag': 1 }`. */
  name: string | null;
  /** It names a property. In `a[i]`, `i` is a variable. */
  isProperty: boolean;
  /** Kept by `referenceOf`, which most passes ask. */
  reference: string | null | undefined;
}

type NodeOf<Type> = Extract<AnyNode, { type: Type }>;

export function is<Type extends AnyNode['type']>(
  site: Site | null | undefined,
  type: Type,
): site is Site<NodeOf<Type>> {
  // `site?.type` would compare strings with `undefined`, and V8 then compares all of them slowly.
  return site ? site.type === type : false;
}

export function isFunction(site: Site | undefined): boolean {
  return is(site, 'FunctionDeclaration') || is(site, 'FunctionExpression') || is(site, 'ArrowFunctionExpression');
}

export function childOf(site: Site | null | undefined, role: string): Site | undefined {
  if (site) for (const child of site.children) if (child.role === role) return child;
  return undefined;
}

export function parameterOf(definition: Site, position: number): Site | undefined {
  const parameter = definition.children[definition.children[0]?.role === 'id' ? position + 1 : position];
  return parameter?.role === 'params' ? parameter : undefined;
}

function isNode(value: unknown): value is AnyNode {
  return typeof value === 'object' && value !== null && (value as AnyNode).type !== undefined;
}

const NO_CHILDREN: Site[] = [];

function nameOf(node: AnyNode, type: AnyNode['type'], isKey: boolean): string | null {
  if (type === 'Identifier' || type === 'PrivateIdentifier') return (node as NodeOf<typeof type>).name;
  return isKey && node.type === 'Literal' && typeof node.value === 'string' ? node.value : null;
}

function addSite(sites: Site[], id: number, node: AnyNode, parent: Site | null, role: string, start: number): void {
  const { type } = node;
  const isKey = role === 'key' || role === 'property';
  const site: Site = {
    id,
    node,
    type,
    parent,
    role,
    index: parent ? parent.children.length : 0,
    depth: parent ? parent.depth + 1 : 0,
    children: type === 'Identifier' || type === 'Literal' ? NO_CHILDREN : [],
    owner: parent && (isFunction(parent) ? parent : parent.owner),
    offset: start + (parent ? node.start : 0),
    name: nameOf(node, type, isKey),
    isProperty: isKey && (type === 'Literal' || !(parent && 'computed' in parent.node && parent.node.computed)),
    reference: undefined,
  };
  parent?.children.push(site);
  sites.push(site);
}

/**
 * Every node of the programs, each after its parent. One loop over the list replaces a recursive walk,
 * forwards to pass facts down and backwards to pass them up, so no depth of tree can overflow the stack.
 */
export function flatten(programs: { program: Program; start: number }[], firstId: number = 0): Site[] {
  const sites: Site[] = [];
  for (const { program, start } of programs) {
    const add = (node: unknown, parent: Site | null, role: string): void => {
      if (isNode(node)) addSite(sites, firstId + sites.length, node, parent, role, start);
    };
    let next = sites.length;
    for (add(program, null, ''); next < sites.length; next++) {
      const parent = sites[next] as Site;
      if (parent.children === NO_CHILDREN) continue;
      if (parent.depth >= MAX_TREE_DEPTH) throw new OverLimit(`a script's syntax tree is over ${MAX_TREE_DEPTH} deep.`);
      // These two are most of the inner nodes of any page.
      if (is(parent, 'MemberExpression')) {
        add(parent.node.object, parent, 'object');
        add(parent.node.property, parent, 'property');
      } else if (is(parent, 'BinaryExpression')) {
        add(parent.node.left, parent, 'left');
        add(parent.node.right, parent, 'right');
      } else {
        const { node } = parent;
        for (const role in node) {
          const value: unknown = node[role as keyof AnyNode];
          if (Array.isArray(value)) for (const each of value) add(each, parent, role);
          else if (typeof value === 'object') add(value, parent, role);
        }
      }
    }
  }
  return sites;
}
