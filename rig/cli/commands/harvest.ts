import { type Command, Option } from 'commander';
import type { Harvest, HarvestOptions } from '../../kinds/repo/harvest/harvest.js';
import { EXIT } from '../../records/errors.js';
import { textTable } from '../../report/table.js';
import { counted } from '../../report/wording.js';
import { type CommonFlags, commonOptions, wholeNumber } from '../options.js';
import { print, printJson, say } from '../output.js';

const ENOUGH_TASKS = 20;
const TITLE_CHARACTERS = 50;

type Flags = CommonFlags & Omit<HarvestOptions, 'unsandboxed' | 'onProgress'> & { sandbox: boolean };

function harvestText({ suite, tasks, skipped }: Harvest): string {
  const skips = skipped.map(({ commit, title, why }) => [commit.slice(0, 8), title.slice(0, TITLE_CHARACTERS), why]);
  const found = tasks.map(({ id, tags }) => [id, tags.join(', ')]);
  return [
    ...(skips.length > 0 ? [textTable([['skipped', 'subject', 'why'], ...skips])] : []),
    ...(suite ? [textTable([['task', 'risk areas'], ...found])] : []),
    `${counted(tasks.length, 'task')} from ${counted(tasks.length + skipped.length, 'commit')}${suite ? `, in ${suite}` : ''}.`,
  ].join('\n\n');
}

function advice({ suite, tasks }: Harvest): string {
  if (!suite)
    return 'Nothing was written. Next: check --test, --build, --install and --tests against the reasons above.';
  const few = tasks.length < ENOUGH_TASKS ? `Fewer than ${ENOUGH_TASKS} tasks can show only a large drop. ` : '';
  return `${few}Next: make each file in ${suite}/instructions say enough to solve its task, then \`keepbench run ${suite} --model PROVIDER/NAME\`.`;
}

async function run(repo: string, flags: Flags): Promise<void> {
  const { harvest } = await import('../../kinds/repo/harvest/harvest.js');
  const result = await harvest(repo, { ...flags, unsandboxed: !flags.sandbox, onProgress: say });
  if (flags.json) printJson(result);
  else print(harvestText(result));
  say(advice(result));
  if (!result.suite) process.exitCode = EXIT.incomplete;
}

export function define(command: Command): void {
  command
    .argument('<repo>', 'a local git repository, which is only read')
    .option('--out <dir>', 'a new folder for the suite (default: NAME-tasks, outside the repository)')
    .option('--test <command>', "runs every test (default: package.json's test script)")
    .option('--build <command>', "builds, or `none` (default: package.json's build script)")
    .option('--install <command>', 'installs dependencies, once, or `none` (default: by the lock file)')
    .option('--install-folder <dir...>', 'the folders that the install fills (default: node_modules)')
    .option('--dependency-rule <command>', 'fails when the dependency rule is broken')
    .option('--mutation <command>', 'prints "mutation score: N"')
    .addOption(new Option('--preset <name>', 'adds Stryker and dependency-cruiser').choices(['typescript']))
    .option('--tests <glob...>', 'the test files (default: the usual names)')
    .option('--protect <glob...>', 'more files that a patch cannot change')
    .option('--show-tests', "put each task's tests in its instruction")
    .option('--ref <ref>', 'the newest commit to look at', 'HEAD')
    .option('--max-tasks <n>', 'stop at this many tasks', wholeNumber(1, 500), 50)
    .option('--max-commits <n>', 'look at this many commits at most', wholeNumber(1, 100_000), 1000)
    .option('--max-lines <n>', 'skip commits that change more lines, tests aside', wholeNumber(1), 400)
    .option('--runs <n>', 'times to run the tests on each side of a commit', wholeNumber(2, 100), 2)
    .option('--timeout <seconds>', 'the limit for each command (default: 300)', wholeNumber(1, 86_400))
    .option('--memory <mb>', 'the limit for each command (default: 4096)', wholeNumber(64))
    .option('--image <name>', 'use containers of this image in place of bubblewrap')
    .option('--no-sandbox', "run the repository's code with no sandbox, at your own risk");
  commonOptions(
    command,
    'keepbench harvest ../my-app --out my-tasks --preset typescript',
    "keepbench harvest ../my-lib --test 'python3 -m unittest'",
  ).action(run);
}
