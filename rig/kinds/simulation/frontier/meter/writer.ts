import type { AnyNode } from 'acorn';
import { FUEL, METER, OWED } from './names.js';
import { childrenOf } from './survey.js';

export type NodeOf<Type extends AnyNode['type']> = Extract<AnyNode, { type: Type }>;
export type Rewrites = { [Type in AnyNode['type']]?: (node: NodeOf<Type>, writer: Writer) => string };

/** The ways in which code may keep what follows it from running, as bits. */
export const JUMPS = { exit: 1, break: 2, continue: 4 } as const;

/** A branch that costs no more than this is charged whether or not it is taken, as counting it would cost more. */
export const TRIFLE = 2;

export interface Written {
  text: string;
  /** What the caller must have charged before `text` runs. */
  cost: number;
}

/** An expression that spends `cost`, and throws if the page may not go on. */
export function checkedCharge(cost: number): string {
  return `(${FUEL}-=${cost})<0&&${METER}.refill()`;
}

/** Copies a script, adding charges. It adds no line breaks, and work is paid for before it is done. */
export class Writer {
  /** The cost of what has been written since the last charge was placed. */
  cost = 0;
  jumps = 0;
  /** Inside a loop that keeps its count in a local variable. */
  owing = false;

  constructor(
    readonly source: string,
    readonly calling: Set<AnyNode>,
    private readonly rewrites: Rewrites,
  ) {}

  readonly write = (node: AnyNode): string => {
    const rewrite = this.rewrites[node.type] as ((node: AnyNode, writer: Writer) => string) | undefined;
    return rewrite ? rewrite(node, this) : this.copy(node);
  };

  /** The node's own text, with each child as `write` gives it. */
  copy(node: AnyNode, write: (child: AnyNode) => string = this.write): string {
    let text = '';
    let position = node.start;
    for (const child of childrenOf(node)) {
      text += this.source.slice(position, child.start) + write(child);
      position = child.end;
    }
    return text + this.source.slice(position, node.end);
  }

  priced(cost: number, node: AnyNode): string {
    this.cost += cost;
    return this.copy(node);
  }

  /** Keeps the cost of what `write` writes out of the running total. */
  apart(write: () => string): Written {
    const outer = this.cost;
    this.cost = 0;
    const written = { text: write(), cost: this.cost };
    this.cost = outer;
    return written;
  }

  /** For code that runs when it is called, not where it stands. */
  detached(write: () => string): string {
    const { cost, jumps, owing } = this;
    Object.assign(this, { cost: 0, owing: false });
    const text = write();
    Object.assign(this, { cost, jumps, owing });
    return text;
  }

  /** An expression that spends `cost`. */
  charge(cost: number): string {
    return this.owing ? `${OWED}+=${cost}` : checkedCharge(cost);
  }

  /** An expression that pays for itself each time that it is evaluated. */
  selfPaying(node: AnyNode, extra = 0): string {
    const { text, cost } = this.apart(() => this.write(node));
    return cost + extra > 0 ? `(${this.charge(cost + extra)},${text})` : text;
  }
}

/** The outer brackets keep it one operand, wherever it stands. */
export function through(operation: string, text: string): string {
  return `(${METER}.${operation}((${text})))`;
}
