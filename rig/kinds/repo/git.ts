import { execFile } from 'node:child_process';
import { codeOf, KeepbenchError } from '../../records/errors.js';

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;
const TIMEOUT_MS = 300_000;

export interface GitOptions {
  cwd: string;
  input?: string;
  /** Reads the user's own configuration, which may say that a repository of another owner is safe. */
  asUser?: boolean;
  /** The highest exit status that is not a failure. */
  worstStatus?: number;
}

function environment(asUser: boolean): NodeJS.ProcessEnv {
  // A hook or a CI job may have set GIT_DIR or GIT_INDEX_FILE, which would point git at another repository.
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));
  const readOnly = { GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C' };
  const unconfigured = { HOME: '/dev/null', XDG_CONFIG_HOME: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  return { ...inherited, ...readOnly, ...(asUser ? {} : unconfigured) };
}

export function git(args: string[], { cwd, input, asUser = false, worstStatus = 0 }: GitOptions): Promise<Buffer> {
  const options = { cwd, env: environment(asUser), maxBuffer: MAX_OUTPUT_BYTES, timeout: TIMEOUT_MS };
  return new Promise((resolve, reject) => {
    const child = execFile('git', args, { ...options, encoding: 'buffer' }, (error, stdout, stderr) => {
      if (!error || (typeof error.code === 'number' && error.code <= worstStatus)) return resolve(stdout);
      if (codeOf(error) === 'ENOENT') {
        return reject(
          new KeepbenchError('service_failed', 'Repo tasks need git, which is not on PATH.', 'Install git.'),
        );
      }
      const said = String(stderr).trim().split('\n')[0] || error.message;
      reject(new KeepbenchError('service_failed', `git failed: ${said}`, 'Check that git works in that folder.'));
    });
    child.stdin?.on('error', () => {}).end(input);
  });
}
