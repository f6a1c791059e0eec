import type { AnyNode } from 'acorn';
import { restCharge } from './patterns.js';
import { COSTLY, ENTRY, OPERATION } from './prices.js';
import { copyPaying, terminated } from './sequence.js';
import type { NodeOf, Rewrites, Writer } from './writer.js';

type AnyFunction = NodeOf<'FunctionDeclaration' | 'FunctionExpression' | 'ArrowFunctionExpression'>;

function writeBody({ body, params, generator, async }: AnyFunction, writer: Writer): string {
  writer.cost += generator || async ? COSTLY : ENTRY;
  // The caller has paid for the arguments that a rest parameter gathers.
  const rest = restCharge(...params.map((param) => (param.type === 'RestElement' ? param.argument : param)));
  if (body.type === 'BlockStatement') return copyPaying(body, body.body, writer, rest);
  const text = writer.write(body);
  return `(${writer.charge(writer.cost)},${rest && `${rest},`}${text})`;
}

function writeFunction(node: AnyFunction, writer: Writer): string {
  return writer.detached(() =>
    writer.copy(node, (child) => (child === node.body ? writeBody(node, writer) : writer.write(child))),
  );
}

function madeInPlace(node: AnyFunction, writer: Writer): string {
  writer.cost += COSTLY;
  return writeFunction(node, writer);
}

function writeField(node: NodeOf<'PropertyDefinition'>, writer: Writer): string {
  const write = (child: AnyNode): string =>
    child === node.value ? writer.detached(() => writer.selfPaying(child, OPERATION)) : writer.write(child);
  return terminated(node, writer.copy(node, write), writer);
}

export const FUNCTIONS: Rewrites = {
  FunctionDeclaration: writeFunction,
  FunctionExpression: madeInPlace,
  ArrowFunctionExpression: madeInPlace,
  ClassBody: (node, writer) => writer.priced(COSTLY + node.body.length * OPERATION, node),
  PropertyDefinition: writeField,
  StaticBlock: (node, writer) => writer.detached(() => copyPaying(node, node.body, writer)),
};
