import type { Backend } from '../../store/backend.js';
import { type Archive, MAX_FILE_BYTES } from './archive.js';

const CACHE_BYTES = 128 * 2 ** 20;
/** A few long responses would push out every record. */
const LARGEST_CACHED = CACHE_BYTES / 16;
const BYTES_PER_KEY = 256;

/**
 * A backend over an archive's blobs that keeps the most recent in memory, up to a fixed size. What is put into it stays
 * in that memory, and is forgotten in its turn. It lists nothing.
 */
export function blobCache(source: Pick<Archive, 'location' | 'get'>): Backend {
  const recent = new Map<string, Buffer>();
  let held = 0;

  function forget(key: string): void {
    const bytes = recent.get(key);
    if (bytes) held -= bytes.length + BYTES_PER_KEY;
    recent.delete(key);
  }

  function keep(key: string, bytes: Buffer): void {
    forget(key);
    recent.set(key, bytes);
    held += bytes.length + BYTES_PER_KEY;
    if (held <= CACHE_BYTES) return;
    for (const oldest of recent.keys()) {
      if (held <= CACHE_BYTES * 0.75) break;
      forget(oldest);
    }
  }

  async function get(key: string): Promise<Buffer | null> {
    const bytes = recent.get(key) ?? (await source.get(key, MAX_FILE_BYTES));
    if (bytes && bytes.length <= LARGEST_CACHED) keep(key, bytes);
    return bytes;
  }

  return {
    location: source.location,
    get,
    has: async (key) => (await get(key)) !== null,
    put: async (key, bytes) => keep(key, bytes),
    remove: async (key) => forget(key),
    async *list() {},
    close: () => recent.clear(),
  };
}
