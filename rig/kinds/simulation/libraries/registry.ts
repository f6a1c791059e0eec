import { execFile } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { codeOf } from '../../../records/errors.js';
import { withScratchFolder } from '../../../scratch-folder.js';
import { LibraryFault } from './fault.js';

export interface Registry {
  versions(name: string): Promise<{ versions: string[]; tags: Record<string, string> }>;
  /** The package's archive, checked against the registry's checksum. Null when there is no such version. */
  tarball(name: string, version: string): Promise<Buffer | null>;
}

const TIMEOUT_MS = 300_000;
const FLAGS = [
  '--json',
  '--ignore-scripts',
  '--no-update-notifier',
  '--no-workspaces',
  '--no-dry-run',
  '--fetch-retries=1',
  '--fetch-retry-mintimeout=500',
];

/** npm's own messages may hold a registry's address with its password, so only the code is passed on. */
function failureCode(error: unknown): string {
  const stdout = error instanceof Error && 'stdout' in error ? String(error.stdout) : '';
  return /"code":\s*"(\w+)"/.exec(stdout)?.[1] ?? (codeOf(error) === 'ENOENT' ? 'npm is not installed' : 'no answer');
}

function fault(subject: string, code: string): LibraryFault {
  const cause = code === 'EINTEGRITY' ? 'the download does not match its checksum' : code;
  return new LibraryFault(
    `Could not get ${subject} from the npm registry (${cause}). Check \`npm view ${subject}\`, then run \`keepbench rescore\`.`,
  );
}

/** The registry as the user's npm reaches it, with its mirror, proxy, certificates and credentials. */
export function npmRegistry(env: NodeJS.ProcessEnv = process.env): Registry {
  // On Windows npm is a batch file. Names come from the allow-list and versions are exact, so a shell is safe.
  const shell = process.platform === 'win32';
  const npm = async (...args: string[]): Promise<string> => {
    const words = [...args, ...FLAGS].map((word) => (shell ? `"${word}"` : word));
    return (await promisify(execFile)('npm', words, { env, shell, timeout: TIMEOUT_MS, maxBuffer: 2 ** 26 })).stdout;
  };

  return {
    async versions(name) {
      try {
        const listing = [JSON.parse(await npm('view', name, 'versions', 'dist-tags'))].flat()[0];
        return { versions: [listing.versions].flat(), tags: listing['dist-tags'] };
      } catch (error) {
        throw fault(name, failureCode(error));
      }
    },

    tarball: (name, version) =>
      withScratchFolder('library', async (folder) => {
        try {
          await npm('pack', `${name}@${version}`, `--pack-destination=${folder}`);
          const [file = ''] = await readdir(folder);
          return await readFile(join(folder, file));
        } catch (error) {
          if (failureCode(error) === 'ETARGET') return null;
          throw fault(`${name}@${version}`, failureCode(error));
        }
      }),
  };
}
