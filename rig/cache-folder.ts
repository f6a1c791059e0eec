import { join } from 'node:path';
import { xdgFolder } from './user-files/xdg-folder.js';

/** A place for what can be made again from a store. Deleting it loses nothing. */
export function cacheFolder(...parts: string[]): string {
  return join(process.env.KEEPBENCH_CACHE || xdgFolder('XDG_CACHE_HOME'), ...parts);
}
