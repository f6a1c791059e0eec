import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempFolder } from '../../../testing/folders.js';
import type { HarvestOptions } from '../harvest/harvest.js';

export const BROKEN_SUM = 'sum() { echo $(($1 - $2)); }\n';
export const SUM = 'sum() { echo $(($1 + $2)); }\n';

const RUN_TESTS = `. ./src/sum.sh
count=0
for file in test/*.test.sh; do . "./$file" || { echo "not ok $file"; exit 1; }; count=$((count + 1)); done
echo "# pass $count"
`;

/** The project is shell code, which starts in a millisecond. Its dependency rule keeps src/ away from ui/. */
export const HARVEST: Omit<HarvestOptions, 'unsandboxed'> = {
  test: 'sh test/run.sh',
  build: 'sh -n src/sum.sh',
  dependencyRule: '! grep -r ui/ src',
  mutation: 'if grep -q untested $KEEPBENCH_FILES; then echo mutation score: 60; else echo mutation score: 90; fi',
  install: 'mkdir node_modules && echo installed > node_modules/library',
  ref: 'HEAD',
  maxTasks: 50,
  maxCommits: 100,
  maxLines: 400,
  runs: 2,
  onProgress: () => {},
};

export function commit(repo: string, message: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(repo, path)), { recursive: true });
    writeFileSync(join(repo, path), text);
  }
  const env = { PATH: process.env.PATH };
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@localhost'];
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    [...identity, 'commit', '-qm', message],
  ]) {
    execFileSync('git', args, { cwd: repo, env, stdio: 'ignore' });
  }
}

/** Two commits, of which the second makes a task. */
export function smallRepository(repo: string = join(tempFolder(), 'small')): string {
  commit(repo, 'Start', {
    '.gitignore': '*.tmp\n',
    'src/sum.sh': BROKEN_SUM,
    'ui/show.sh': 'show() { echo "$1"; }\n',
    'test/run.sh': RUN_TESTS,
    'test/zero.test.sh': '[ "$(sum 1 0)" = 1 ]\n',
  });
  commit(repo, 'Make sum add\n\nSigned-off-by: test', {
    'src/sum.sh': SUM,
    'test/adds.test.sh': '[ "$(sum 1 2)" = 3 ]\n',
  });
  return repo;
}
