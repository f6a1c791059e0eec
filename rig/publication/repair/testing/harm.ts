import type { Backend } from '../../../store/backend.js';
import { memoryBackend } from '../../../store/memory.js';
import { Store } from '../../../store/store.js';

/** A copy in memory from which keys can be removed. */
export async function cloneOf(store: Store): Promise<Store> {
  const backend = memoryBackend();
  for (const key of await store.names('')) await backend.put(key, (await store.backend.get(key)) as Buffer);
  return new Store(backend);
}

/** As `find -empty -delete` does. Returns the keys that it removed. */
export async function dropEmpty(store: Store, only: RegExp = /./): Promise<string[]> {
  const dropped: string[] = [];
  for (const key of await store.names('')) {
    if (!only.test(key) || (await store.backend.get(key))?.length) continue;
    await store.backend.remove(key);
    dropped.push(key);
  }
  return dropped;
}

/** The store as a process sees it that is killed just before the write that `isFatal` picks: it changes nothing more. */
export function killedAt({ backend }: Store, isFatal: (key: string, bytes: Buffer) => boolean): Store {
  let isDead = false;
  const survive = (key: string, bytes: Buffer): void => {
    isDead ||= isFatal(key, bytes);
    if (isDead) throw new Error('killed');
  };
  const mortal: Backend = {
    ...backend,
    async put(key, bytes) {
      survive(key, bytes);
      await backend.put(key, bytes);
    },
    async remove(key) {
      survive(key, Buffer.alloc(0));
      await backend.remove(key);
    },
  };
  return new Store(mortal);
}

export async function pointersOf(store: Store): Promise<string[]> {
  return (await store.names('')).filter((key) => /^(plans|runs|log)\//.test(key));
}

/** Takes away what 0.1.0 did not write. */
export async function asFirstRelease(store: Store): Promise<Store> {
  for (const key of await store.names('')) {
    if (/^private\/(heads|counts|content|pulses|filling)\//.test(key)) await store.backend.remove(key);
  }
  return new Store(store.backend);
}
