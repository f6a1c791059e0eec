import type { AnyNode, Program } from 'acorn';
import { MAX_TREE_DEPTH, OverLimit } from '../limits.js';

/** A node of the syntax tree, with its surroundings. */
export interface Site<Node extends AnyNode = AnyNode> {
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
}

type NodeOf<Type> = Extract<AnyNode, { type: Type }>;

export function is<Type extends AnyNode['type']>(
  site: Site | null | undefined,
  type: Type,
): site is Site<NodeOf<Type>> {
  return site?.type === type;
}

export function isFunction(site: Site | undefined): boolean {
  return is(site, 'FunctionDeclaration') || is(site, 'FunctionExpression') || is(site, 'ArrowFunctionExpression');
}

export function childOf(site: Site | null | undefined, role: string): Site | undefined {
  return site?.children.find((child) => child.role === role);
}

export function parameterOf(definition: Site, position: number): Site | undefined {
  const parameter = definition.children[definition.children[0]?.role === 'id' ? position + 1 : position];
  return parameter?.role === 'params' ? parameter : undefined;
}

function isNode(value: unknown): value is AnyNode {
  return typeof value === 'object' && value !== null && 'type' in value;
}

/**
 * Every node of the programs, each after its parent. One loop over the list replaces a recursive walk,
 * forwards to pass facts down and backwards to pass them up, so no depth of tree can overflow the stack.
 */
export function flatten(programs: { program: Program; start: number }[]): Site[] {
  const sites: Site[] = [];
  for (const { program, start } of programs) {
    let next = sites.length;
    sites.push({
      node: program,
      type: 'Program',
      parent: null,
      role: '',
      index: 0,
      depth: 0,
      children: [],
      owner: null,
      offset: start,
    });
    for (let parent = sites[next]; parent; parent = sites[++next]) {
      if (parent.type === 'Identifier' || parent.type === 'Literal') continue;
      const depth = parent.depth + 1;
      if (depth > MAX_TREE_DEPTH) throw new OverLimit(`a script's syntax tree is over ${MAX_TREE_DEPTH} deep.`);
      const owner = isFunction(parent) ? parent : parent.owner;
      for (const role in parent.node) {
        const value: unknown = parent.node[role as keyof AnyNode];
        if (typeof value !== 'object') continue;
        for (const node of Array.isArray(value) ? value : [value]) {
          if (!isNode(node)) continue;
          const index = parent.children.length;
          const site = {
            node,
            type: node.type,
            parent,
            role,
            index,
            depth,
            children: [],
            owner,
            offset: start + node.start,
          };
          parent.children.push(site);
          sites.push(site);
        }
      }
    }
  }
  return sites;
}
