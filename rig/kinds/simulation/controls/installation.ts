import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { JsonObject } from '../../../records/canonical.js';

/** Variables that change which libraries and fonts a browser loads. */
const SETTINGS = /^(LANG|(LD|DYLD|FONTCONFIG|CHROME|SNAP)_.*)$/;

/** Installing any shared library or font rewrites one of these. */
const SYSTEM_INDEXES = ['/etc/ld.so.cache', '/var/cache/fontconfig'];

/** A browser is too large to hash at each start. No write leaves a file's `ctime` as it was, and no copier can set it. */
function stampOf(path: string): string | null {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : null;
}

/** What was started is often a script that adds flags of its own, so Linux is asked what really runs. */
function runningProgram(executable: string, processId: number): { program: string; flags: string | null } {
  if (process.platform !== 'linux') return { program: realpathSync(executable), flags: null };
  const flags = readFileSync(`/proc/${processId}/cmdline`, 'utf8').replace(/--user-data-dir=.*?(?=[\0 ]--|$)/s, '');
  return { program: realpathSync(`/proc/${processId}/exe`), flags };
}

/** The files, flags and settings of a running browser. Null where they cannot be seen, as inside some containers. */
export function installationOf(executable: string, processId: number): JsonObject | null {
  try {
    const { program, flags } = runningProgram(executable, processId);
    const beside = readdirSync(dirname(program)).map((name) => join(dirname(program), name));
    const paths = [executable, ...beside, ...SYSTEM_INDEXES];
    const settings = Object.entries(process.env).filter(([name]) => SETTINGS.test(name));
    return {
      flags,
      files: Object.fromEntries(paths.map((path) => [path, stampOf(path)])),
      settings: Object.fromEntries(settings.map(([name, value]) => [name, value ?? ''])),
    };
  } catch {
    return null;
  }
}
