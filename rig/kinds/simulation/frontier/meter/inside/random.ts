import { getterOf, imul, replace, TYPED_PROTOTYPE } from './natives.js';

/** The state of xoshiro128**. */
export interface Stream {
  a: number;
  b: number;
  c: number;
  d: number;
}

let stream: Stream = { a: 1, b: 2, c: 3, d: 4 };

export function newStream(seed: number[]): Stream {
  return { a: (seed[0] ?? 0) | 1, b: seed[1] ?? 0, c: seed[2] ?? 0, d: seed[3] ?? 0 };
}

export function drawFrom(next: Stream): void {
  stream = next;
}

const rotated = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));

function random(): number {
  const { a, b, c, d } = stream;
  stream.a = a ^ d ^ b;
  stream.b = b ^ c ^ a;
  stream.c = c ^ a ^ (b << 9);
  stream.d = rotated(d ^ b, 11);
  // Never 0, whose logarithm many a normal deviate would take.
  return ((imul(rotated(imul(b, 5), 7), 9) >>> 0) + 0.5) / 2 ** 32;
}

export function seedRandomness(): void {
  const length = getterOf<number>(TYPED_PROTOTYPE, 'length');
  Math.random = random;
  replace(Crypto.prototype, 'getRandomValues', (array: Uint32Array) => {
    for (let index = 0; index < length(array); index++) array[index] = random() * 2 ** 32;
    return array;
  });
  replace(Crypto.prototype, 'randomUUID', () => {
    let digits = '';
    for (let index = 0; index < 12; index++) digits += '0123456789abcdef'[(random() * 16) | 0];
    return `00000000-0000-4000-8000-${digits}`;
  });
}
