import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';

let sets: Record<string, string> | undefined;

/** JSON has no form for these, so each is stored as an object with one tag. */
function untagged(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if ('$bytes' in value) return Buffer.from(value.$bytes as string, 'latin1');
  if ('$map' in value) return new Map(value.$map as [unknown, unknown][]);
  if ('$number' in value) return Number(value.$number);
  return '$undefined' in value ? undefined : value;
}

/** One named set from `fixtures/recorded.br`, which has a line for each: its name, a tab, and its JSON. */
export function frozen<Content>(name: string): Content {
  sets ??= Object.fromEntries(
    String(brotliDecompressSync(readFileSync(new URL('fixtures/recorded.br', import.meta.url))))
      .split('\n')
      .map((line) => line.split('\t')),
  );
  const json = sets?.[name];
  if (!json) throw new Error(`Nothing was recorded under the name "${name}".`);
  return JSON.parse(json, untagged);
}
