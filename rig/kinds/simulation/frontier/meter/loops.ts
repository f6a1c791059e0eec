import type { AnyNode } from 'acorn';
import { FUEL, METER, OWED } from './names.js';
import { restCharge } from './patterns.js';
import { CALL, OPERATION } from './prices.js';
import { JUMPS, type NodeOf, type Rewrites, through, type Writer } from './writer.js';

type Loop = NodeOf<'ForStatement' | 'ForInStatement' | 'ForOfStatement' | 'WhileStatement' | 'DoWhileStatement'>;

/** A millisecond of the page's clock, which is the most that a getter called from such a loop finds it behind. */
const MOST_OWED = 1_000_000;
const PAY = `${FUEL}-=${OWED};${OWED}=0;${FUEL}<0&&${METER}.refill()`;

/**
 * A loop that calls nothing counts in a local variable, which the compiler keeps in a register. Writing to the shared
 * counter on every turn would make a tight loop three times as slow.
 */
function countingLocally(node: AnyNode, writer: Writer, write: () => string): string {
  if (writer.owing || writer.calling.has(node)) return write();
  writer.owing = true;
  const text = write();
  writer.owing = false;
  return `{let ${OWED}=0;try{${text}}finally{${PAY}}}`;
}

function writeHead(node: Loop, child: AnyNode, writer: Writer): string {
  // In a loop's head a declaration takes no semicolon.
  const text = child.type === 'VariableDeclaration' ? writer.copy(child) : writer.write(child);
  return node.type === 'ForInStatement' && child === node.right ? through('enumerated', text) : text;
}

function writeLoop(node: Loop, writer: Writer): string {
  const once: unknown = 'right' in node ? node.right : 'init' in node ? node.init : null;
  const outerJumps = writer.jumps;
  let turn = node.type === 'ForOfStatement' ? OPERATION + CALL : OPERATION;
  let test = '';

  const writePart = (child: AnyNode): string => {
    if (child === once) return writeHead(node, child, writer);
    const { text, cost } = writer.apart(() => writeHead(node, child, writer));
    turn += cost;
    // Each turn pays for the test that follows it, so the first is paid for here.
    if (!('update' in node && child === node.update)) writer.cost += cost;
    return text;
  };
  // This test stands after the body, whose charge has to include it.
  if (node.type === 'DoWhileStatement') test = writePart(node.test);

  const text = writer.copy(node, (child) => {
    if (child !== node.body) return test || writePart(child);
    const body = writer.apart(() => writer.write(child));
    const charge = writer.charge(turn + body.cost);
    const rest = 'left' in node ? restCharge(node.left) : '';
    return `{${writer.owing ? `if((${charge})>${MOST_OWED}){${PAY}}` : `${charge};`}${rest && `${rest};`}${body.text}}`;
  });
  writer.jumps = outerJumps | (writer.jumps & JUMPS.exit);
  return node.type === 'DoWhileStatement' && writer.source[node.end - 1] !== ';' ? `${text};` : text;
}

const loop = (node: Loop, writer: Writer): string => countingLocally(node, writer, () => writeLoop(node, writer));

export const LOOPS: Rewrites = {
  ForStatement: loop,
  ForInStatement: loop,
  ForOfStatement: loop,
  WhileStatement: loop,
  DoWhileStatement: loop,
  // `continue` needs its label directly on the loop.
  LabeledStatement: (node, writer) => countingLocally(node, writer, () => writer.copy(node)),
};
