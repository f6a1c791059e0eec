import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** Every file of the project's source folders whose name ends in `suffix`. */
export function sourcesEndingIn(suffix: string): string[] {
  return ['rig', 'server']
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)))
    .filter((path) => path.endsWith(suffix))
    .sort();
}
