import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { printable } from '../report/printable.js';

type Stream = Writable & { isTTY?: boolean };

/** Where commands write. Tests that run a command in their own process put theirs here. */
export const streams: { out: Stream; err: Stream } = { out: process.stdout, err: process.stderr };

/** A result, on stdout. Whatever a model or an archive wrote in it cannot drive the terminal. */
export function print(text: string): void {
  streams.out.write(`${printable(text)}\n`);
}

/** Progress or advice, on stderr. */
export function say(text: string): void {
  streams.err.write(`${streams.err.isTTY ? '\r\x1b[K' : ''}${printable(text)}\n`);
}

/** JSON escapes the control characters below space; this escapes the others that terminals obey. */
export function jsonText(value: unknown, indent: number = 0): string {
  return JSON.stringify(value, null, indent).replace(
    /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function printJson(value: unknown): void {
  streams.out.write(`${jsonText(value, 2)}\n`);
}

/** Writes as it is, and waits while the reader is behind, so that a large report is never held whole. */
export async function writeOut(content: string | Buffer): Promise<void> {
  if (!streams.out.write(content)) await once(streams.out, 'drain');
}
