// Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const installed = modified('node_modules/.package-lock.json') >= modified('package-lock.json');

// `npm ci` builds through the postprepare script. Its output goes to stderr, as results own stdout.
const command = installed ? 'npm run --silent build' : 'npm ci --include=dev';
process.exitCode = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status ?? 1;
