import type { AnyNode, Program } from 'acorn';
import { OverLimit } from '../../code/limits.js';
import { RESERVED_PREFIX } from './names.js';
import { Refused, RULES } from './rules.js';

/** Rewriting takes several frames a level, and this keeps it well inside Node's stack. */
export const MAX_METERED_DEPTH = 800;

const ARITHMETIC = /^(?:abs|sqrt|min|max|floor|ceil|round|trunc|sign|fround|imul|sin|cos|exp|log|pow|hypot|atan2)$/;

function isNode(value: unknown): value is AnyNode {
  return typeof (value as Partial<AnyNode> | null)?.type === 'string';
}

/** In the order of the text. The key of a shorthand property is left out, as its value covers the same text. */
export function childrenOf(node: AnyNode): AnyNode[] {
  if (node.type === 'Property' && node.shorthand) return [node.value];
  const children = Object.values(node).flat().filter(isNode);
  return children.sort((a, b) => a.start - b.start || a.end - b.end);
}

/** Going by names is safe: a wrong guess only lets the page's clock lag, and the work is still charged. */
function isArithmetic(callee: AnyNode): boolean {
  if (callee.type === 'Identifier') return ARITHMETIC.test(callee.name);
  return callee.type === 'MemberExpression' && callee.object.type === 'Identifier' && callee.object.name === 'Math';
}

function handsOverControl(node: AnyNode): boolean {
  if (node.type === 'CallExpression') return !isArithmetic(node.callee);
  return /^(?:(?:New|Yield|Await|TaggedTemplate)Expression|ForOfStatement)$/.test(node.type);
}

/** Refuses a script that names the meter or is too deep. Gives the nodes during which other code may run. */
export function survey(program: Program): Set<AnyNode> {
  const calling = new Set<AnyNode>();
  function visit(node: AnyNode, depth: number): boolean {
    if (depth > MAX_METERED_DEPTH) throw new OverLimit(`a script's syntax tree is over ${MAX_METERED_DEPTH} deep.`);
    // The parser has already undone any escapes in the name.
    if (node.type === 'Identifier' && node.name.startsWith(RESERVED_PREFIX)) throw new Refused(RULES.tampering);
    let calls = handsOverControl(node);
    for (const child of childrenOf(node)) calls = visit(child, depth + 1) || calls;
    if (calls) calling.add(node);
    return calls;
  }
  visit(program, 0);
  return calling;
}
