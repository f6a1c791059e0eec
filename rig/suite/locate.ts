import { readdirSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { packagePath } from '../package-files.js';
import { KeepbenchError } from '../records/errors.js';

export const DEFAULT_SUITE = 'simulations';

const BUILT_IN = packagePath('rig', 'suite', 'builtin');
const FILE_NAMES = ['suite.yaml', 'suite.yml', 'suite.json'];

export interface SuiteLocation {
  file: string;
  /** Holds `controls/`, and is where the suite's paths start. */
  folder: string;
}

const isFile = (path: string): boolean => {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
};

/** Finds a built-in suite, a suite file or a suite's folder. A built-in name wins; `./name` means the folder. */
export function locateSuite(given: string, from: string = '.'): SuiteLocation {
  const builtIn = readdirSync(BUILT_IN).flatMap((name) => (name.endsWith('.yaml') ? [name.slice(0, -5)] : []));
  if (builtIn.includes(given)) return { file: join(BUILT_IN, `${given}.yaml`), folder: packagePath() };
  const path = isAbsolute(given) ? given : join(from, given);
  const file = [path, ...FILE_NAMES.map((name) => join(path, name))].find(isFile);
  if (file) return { file, folder: dirname(file) };
  throw new KeepbenchError(
    'not_found',
    `There is no suite "${given}".`,
    `Name a built-in suite (${builtIn.join(', ')}), a suite file, or a folder that holds suite.yaml. \`keepbench init DIR\` writes one.`,
  );
}
