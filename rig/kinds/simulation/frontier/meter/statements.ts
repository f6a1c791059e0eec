import type { AnyNode } from 'acorn';
import { METER, THROWN } from './names.js';
import { restCharge } from './patterns.js';
import { COSTLY, OPERATION } from './prices.js';
import { Refused, RULES } from './rules.js';
import { copyPaying, copySequence, terminated } from './sequence.js';
import { checkedCharge, JUMPS, type NodeOf, type Rewrites, TRIFLE, through, type Writer } from './writer.js';

// How deep the stack goes depends on the compiler's progress, so a page may not carry on after reaching its end. The
// suspicion is raised without a call, for which there may be no room.
const NOTING_OVERFLOW = `catch(${THROWN}){${METER}.overflows++;${METER}.caught(${THROWN});throw ${THROWN}}`;

const plain = (node: AnyNode, writer: Writer): string => terminated(node, writer.copy(node), writer);

function jumping(node: AnyNode, writer: Writer, jump: number): string {
  writer.jumps |= jump;
  return plain(node, writer);
}

/** The charge is checked even in a loop that counts locally, so that no handler runs once the page has been stopped. */
function writeHandler(block: AnyNode, writer: Writer, extra: number, opening = ''): string {
  const { text, cost } = writer.apart(() => writer.write(block));
  return `{${checkedCharge(cost + extra)};${opening && `${opening};`}${text}}`;
}

function writeIf(node: NodeOf<'IfStatement'>, writer: Writer): string {
  let unpaid = 0;
  const text = writer.copy(node, (child) => {
    if (child === node.test) return writer.write(child);
    const branch = writer.apart(() => writer.write(child));
    if (branch.cost > TRIFLE) return `{${writer.charge(branch.cost)};${branch.text}}`;
    unpaid = Math.max(unpaid, branch.cost);
    return `{${branch.text}}`;
  });
  writer.cost += unpaid;
  return text;
}

function writeCase(node: NodeOf<'SwitchCase'>, writer: Writer): string {
  const test = node.test && node.test.type !== 'Literal' ? node.test : null;
  // The test runs whether or not the case is taken, so it pays for itself, and is put back in place afterwards.
  const testText = test ? writer.selfPaying(test, OPERATION) : '';
  const afterTest = test ? { ...node, start: test.end, test: null } : node;
  const body = writer.apart(() => copyPaying(afterTest, node.consequent, writer)).text;
  return test ? `${writer.source.slice(node.start, test.start)} ${testText}${body}` : body;
}

function writeSwitch(node: NodeOf<'SwitchStatement'>, writer: Writer): string {
  const outerJumps = writer.jumps;
  const text = writer.priced(OPERATION, node);
  writer.jumps = outerJumps | (writer.jumps & ~JUMPS.break);
  return text;
}

function writeTry(node: NodeOf<'TryStatement'>, writer: Writer): string {
  return writer.copy(node, (child) => {
    if (child === node.block) return `{try${writer.write(child)}${NOTING_OVERFLOW}}`;
    return child === node.finalizer ? writeHandler(child, writer, OPERATION) : writer.write(child);
  });
}

function importing(): never {
  throw new Refused(RULES.network);
}

/** Nothing can import an inline module, so an export is only what it declares. */
function writeExport(node: NodeOf<'ExportNamedDeclaration' | 'ExportDefaultDeclaration'>, writer: Writer): string {
  if ('source' in node && node.source) importing();
  const { declaration } = node;
  const lineBreaks = writer.source.slice(node.start, declaration?.start ?? node.end).replace(/[^\n]/g, '');
  if (!declaration) return `${lineBreaks};`;
  const declaresName = declaration.type === 'VariableDeclaration' || ('id' in declaration && declaration.id);
  return lineBreaks + (declaresName ? `${writer.write(declaration)};` : `(${writer.write(declaration)});`);
}

export const STATEMENTS: Rewrites = {
  Program: (node, writer) => copyPaying(node, node.body, writer),
  BlockStatement: (node, writer) => copySequence(node, node.body, writer),
  ExpressionStatement: plain,
  VariableDeclaration: plain,
  DebuggerStatement: () => ';',
  ReturnStatement: (node, writer) => jumping(node, writer, JUMPS.exit),
  ThrowStatement: (node, writer) => jumping(node, writer, JUMPS.exit),
  BreakStatement: (node, writer) => jumping(node, writer, node.label ? JUMPS.exit : JUMPS.break),
  ContinueStatement: (node, writer) => jumping(node, writer, node.label ? JUMPS.exit : JUMPS.continue),
  IfStatement: writeIf,
  SwitchStatement: writeSwitch,
  SwitchCase: writeCase,
  TryStatement: writeTry,
  CatchClause: (node, writer) =>
    writer.copy(node, (child) =>
      child === node.body ? writeHandler(child, writer, COSTLY, restCharge(node.param)) : writer.write(child),
    ),
  WithStatement: (node, writer) =>
    writer.copy(node, (child) => (child === node.object ? through('scope', writer.write(child)) : writer.write(child))),
  ImportDeclaration: importing,
  ExportAllDeclaration: importing,
  ExportNamedDeclaration: writeExport,
  ExportDefaultDeclaration: writeExport,
};
