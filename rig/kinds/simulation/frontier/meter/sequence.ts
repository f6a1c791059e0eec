import type { AnyNode } from 'acorn';
import { COSTLY } from './prices.js';
import type { Writer } from './writer.js';

/**
 * The text of each statement. Statements are paid for together, up to the next that may jump. The first such run is
 * left in the writer's total, for the caller to charge.
 */
export function writeSequence(statements: AnyNode[], writer: Writer): Map<AnyNode, string> {
  const texts = new Map<AnyNode, string>();
  let jumps = writer.jumps;
  let run: { first: AnyNode; cost: number } | null = null;
  let mayHaveLeft = false;
  const placeCharge = (): void => {
    if (run?.cost) texts.set(run.first, `${writer.charge(run.cost)};${texts.get(run.first)}`);
  };

  for (const statement of statements) {
    if (mayHaveLeft) {
      placeCharge();
      run = { first: statement, cost: 0 };
    }
    writer.jumps = 0;
    const { text, cost } = writer.apart(() => writer.write(statement));
    texts.set(statement, text);
    (run ?? writer).cost += cost;
    // It is made on entry, wherever it stands.
    if (statement.type === 'FunctionDeclaration') writer.cost += COSTLY;
    mayHaveLeft = writer.jumps !== 0;
    jumps |= writer.jumps;
  }
  placeCharge();
  writer.jumps = jumps;
  return texts;
}

export function copySequence(node: AnyNode, statements: AnyNode[], writer: Writer): string {
  const texts = writeSequence(statements, writer);
  return writer.copy(node, (child) => texts.get(child) ?? writer.write(child));
}

/** A script, a function's body or a case, which starts by paying the writer's total and evaluating `opening`. */
export function copyPaying(node: AnyNode, statements: AnyNode[], writer: Writer, opening = ''): string {
  const texts = writeSequence(statements, writer);
  const payment = `${writer.charge(writer.cost)};${opening && `${opening};`}`;
  writer.cost = 0;
  // "use strict" has to stay first.
  const first = statements.find((statement) => !('directive' in statement));
  if (first) texts.set(first, payment + texts.get(first));
  const text = writer.copy(node, (child) => texts.get(child) ?? writer.write(child));
  return first || node.type !== 'BlockStatement' ? text : `${text.slice(0, -1)}${payment}}`;
}

/** With a semicolon, so that brackets added here or in the next statement cannot join the two. */
export function terminated(node: AnyNode, text: string, writer: Writer): string {
  return writer.source[node.end - 1] === ';' ? text : `${text};`;
}
