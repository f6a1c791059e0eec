import type { AnyNode } from 'acorn';
import { METER } from './names.js';
import { CALL, COSTLY, OPERATION } from './prices.js';
import { Refused } from './rules.js';
import type { Rewrites } from './writer.js';

function restNames(pattern: AnyNode | null | undefined): string[] {
  switch (pattern?.type) {
    case 'ArrayPattern':
      return pattern.elements.flatMap(restNames);
    case 'ObjectPattern':
      return pattern.properties.flatMap(restNames);
    case 'VariableDeclaration':
      return pattern.declarations.flatMap(({ id }) => restNames(id));
    case 'Property':
      return restNames(pattern.value);
    case 'AssignmentPattern':
      return restNames(pattern.left);
    case 'RestElement':
      if (pattern.argument.type === 'Identifier') return [pattern.argument.name];
      throw new Refused('A rest element that is not a plain name cannot be counted.');
    default:
      return [];
  }
}

/** An expression that pays for what the rest elements of these patterns have just copied; empty if they have none. */
export function restCharge(...patterns: (AnyNode | null | undefined)[]): string {
  return patterns
    .flatMap(restNames)
    .map((name) => `${METER}.copied(${name})`)
    .join('&&');
}

// Defaults and computed keys pay for themselves: among parameters they run before the body, or without it.
export const PATTERNS: Rewrites = {
  ArrayPattern: (node, writer) => writer.priced(CALL + node.elements.length * OPERATION, node),
  ObjectPattern: (node, writer) => writer.priced(node.properties.length * OPERATION, node),
  RestElement: (node, writer) => writer.priced(COSTLY, node),
  AssignmentPattern: (node, writer) =>
    writer.copy(node, (child) => (child === node.right ? writer.selfPaying(child) : writer.write(child))),
  Property: (node, writer) =>
    writer.copy(node, (child) =>
      node.computed && child === node.key ? writer.selfPaying(child) : writer.write(child),
    ),
  VariableDeclarator(node, writer) {
    const charge = node.init ? restCharge(node.id) : '';
    // An empty pattern declares nothing, and lets an expression stand among declarations.
    return writer.copy(node) + (charge && `,{}=${charge}`);
  },
};
