import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

const DEFAULTS = { XDG_CACHE_HOME: '.cache', XDG_CONFIG_HOME: '.config', XDG_STATE_HOME: '.local/state' };

/** keepbench's own folder among the user's cache, settings or state. A relative path in the variable is ignored. */
export function xdgFolder(variable: keyof typeof DEFAULTS): string {
  const given = process.env[variable] ?? '';
  return join(isAbsolute(given) ? given : join(homedir(), DEFAULTS[variable]), 'keepbench');
}
