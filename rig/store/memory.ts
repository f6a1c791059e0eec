import type { Backend } from './backend.js';

/** Keeps nothing past the process. With `beneath`, reads fall through to it and writes never reach it. */
export function memoryBackend(beneath?: Backend): Backend {
  const objects = new Map<string, Buffer>();
  return {
    location: beneath?.location ?? 'memory',
    get: async (key) => objects.get(key) ?? (await beneath?.get(key)) ?? null,
    has: async (key) => objects.has(key) || ((await beneath?.has(key)) ?? false),
    put: async (key, bytes) => void objects.set(key, bytes),
    remove: async (key) => void objects.delete(key),
    async *list(prefix) {
      yield* [...objects.keys()].filter((key) => key.startsWith(prefix));
      for await (const key of beneath?.list(prefix) ?? []) if (!objects.has(key)) yield key;
    },
    close: () => objects.clear(),
  };
}
