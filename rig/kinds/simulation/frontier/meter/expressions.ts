import type { AnyNode } from 'acorn';
import { METER } from './names.js';
import { restCharge } from './patterns.js';
import { CALL, COSTLY, ENTRY, FREE_ARGUMENTS, OPERATION } from './prices.js';
import { RULES } from './rules.js';
import { JUMPS, type NodeOf, type Rewrites, TRIFLE, through, type Writer } from './writer.js';

function operatorCost(operator: string, right: AnyNode): number {
  const isSquare = right.type === 'Literal' && right.value === 2;
  return operator.startsWith('**') && !isSquare ? COSTLY : OPERATION;
}

function breaking(rule: string): string {
  return through('breakRule', JSON.stringify(rule));
}

function call(node: NodeOf<'CallExpression' | 'NewExpression'>, writer: Writer, cost: number): string {
  writer.cost += cost + Math.max(0, node.arguments.length - FREE_ARGUMENTS) * OPERATION;
  return writer.copy(node, (child) => {
    // Finding the method is part of the call's price.
    if (child === node.callee && child.type === 'MemberExpression') return writer.copy(child);
    return child.type === 'SpreadElement' ? `...${through('spread', `[${writer.copy(child)}]`)}` : writer.write(child);
  });
}

/** Copies a node, of whose `branches` at most one is evaluated. */
function branching(node: AnyNode, branches: AnyNode[], writer: Writer): string {
  let unpaid = 0;
  const text = writer.copy(node, (child) => {
    if (!branches.includes(child)) return writer.write(child);
    const branch = writer.apart(() => writer.write(child));
    if (branch.cost > TRIFLE) return `(${writer.charge(branch.cost)},${branch.text})`;
    unpaid = Math.max(unpaid, branch.cost);
    return branch.text;
  });
  writer.cost += OPERATION + unpaid;
  return text;
}

function pausing(node: AnyNode, writer: Writer): string {
  writer.jumps |= JUMPS.exit;
  return writer.priced(CALL + ENTRY, node);
}

export const EXPRESSIONS: Rewrites = {
  MemberExpression: (node, writer) => writer.priced(OPERATION, node),
  UpdateExpression: (node, writer) => writer.priced(OPERATION, node),
  BinaryExpression: (node, writer) => writer.priced(operatorCost(node.operator, node.right), node),
  // A module is run as a classic script, where `<!--` would open a comment. The space keeps it from being one.
  UnaryExpression: (node, writer) => ` ${writer.priced(node.argument.type === 'Literal' ? 0 : OPERATION, node)}`,
  ConditionalExpression: (node, writer) => branching(node, [node.consequent, node.alternate], writer),
  LogicalExpression(node, writer) {
    if (node.left.type !== 'LogicalExpression') return branching(node, [node.right], writer);
    // Trifles would add up along a chain.
    return writer.copy(node, (child) =>
      child === node.right ? writer.selfPaying(child, OPERATION) : writer.write(child),
    );
  },
  AssignmentExpression(node, writer) {
    if (['&&=', '||=', '??='].includes(node.operator)) return branching(node, [node.right], writer);
    const text = writer.priced(operatorCost(node.operator, node.right), node);
    const charge = restCharge(node.left);
    return charge ? `(${METER}.checked(${text},${charge}))` : text;
  },
  CallExpression: (node, writer) => call(node, writer, CALL),
  NewExpression: (node, writer) => call(node, writer, COSTLY),
  TaggedTemplateExpression: (node, writer) => writer.priced(CALL, node),
  TemplateLiteral: (node, writer) => writer.priced(node.expressions.length * CALL, node),
  ArrayExpression(node, writer) {
    const text = writer.priced(COSTLY + Math.max(0, node.elements.length - FREE_ARGUMENTS) * OPERATION, node);
    return node.elements.some((element) => element?.type === 'SpreadElement') ? through('spread', text) : text;
  },
  ObjectExpression(node, writer) {
    writer.cost += COSTLY + Math.max(0, node.properties.length - FREE_ARGUMENTS) * OPERATION;
    return writer.copy(node, (child) =>
      child.type === 'SpreadElement'
        ? writer.copy(child, (source) => through('enumerated', writer.write(source)))
        : writer.write(child),
    );
  },
  YieldExpression: (node, writer) =>
    node.delegate
      ? writer.copy(node, (source) => {
          writer.jumps |= JUMPS.exit;
          return through('delegated', writer.write(source));
        })
      : pausing(node, writer),
  AwaitExpression: (node, writer) => through('checked', pausing(node, writer)),
  Literal(node, writer) {
    return node.bigint === undefined ? writer.priced(node.regex ? COSTLY : 0, node) : breaking(RULES.bigInt);
  },
  ImportExpression: (node, writer) => `(${breaking(RULES.network)},${writer.copy(node)})`,
  MetaProperty: (node, writer) => (node.meta.name === 'import' ? '({})' : writer.copy(node)),
};
