import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import * as z from 'zod';
import { leaderboardsOf, readHoldings } from '../../../server/holdings/read-boards.js';
import { leaderboardsCsv } from '../../boards/leaderboard-csv.js';
import { leaderboardMarkdown, leaderboardText } from '../../boards/leaderboard-text.js';
import { KeepbenchError } from '../../records/errors.js';
import { shortId } from '../../records/hash.js';
import type { Store } from '../../store/store.js';
import { locateSuite } from '../../suite/locate.js';
import { YamlFile } from '../../user-files/yaml-file.js';
import { type CommonFlags, commonOptions, withStore } from '../options.js';
import { print, printJson, say, writeOut } from '../output.js';
import { warnOfShortRuns } from '../short-runs.js';
import { UnreadableRuns } from '../unreadable-runs.js';

interface Flags extends CommonFlags {
  csv?: boolean;
  markdown?: boolean;
  task?: string[];
  model?: string[];
  sharedTasks?: boolean;
  published?: boolean;
}

/** Only its name is read, so that a suite in the middle of an edit still has its board. */
async function nameOfSuiteAt(path: string): Promise<string> {
  try {
    return (await YamlFile.read(locateSuite(path).file, 'bad_suite')).validate(z.object({ name: z.string() })).name;
  } catch (error) {
    // A folder of answers may well bear the name of its suite.
    if (error instanceof KeepbenchError) return path;
    throw error;
  }
}

async function printBoards(store: Store, given: string | undefined, flags: Flags): Promise<void> {
  const { task: tasks, model: models, sharedTasks, published } = flags;
  const suite = given !== undefined && existsSync(given) ? await nameOfSuiteAt(given) : given;
  const unreadable = new UnreadableRuns();
  const [holdings, figures] = await readHoldings(store, { published, onUnreadable: unreadable.add });
  if (!published) await warnOfShortRuns(store, holdings.runs);
  const boards = leaderboardsOf(holdings, figures, { suite, tasks, models, sharedTasks });
  if (flags.json) return printJson({ boards, ...unreadable.json });
  if (boards.length === 0) {
    const [what, next] = published ? ['published board', 'publish'] : ['board', 'run'];
    return say(`There is no ${what} in ${store.backend.location}. \`keepbench ${next}\` makes one.`);
  }
  if (flags.csv) return writeOut(leaderboardsCsv(boards));
  const texts = boards.map(flags.markdown ? leaderboardMarkdown : leaderboardText);
  const damaged = unreadable.runs.map(({ run }) => shortId(run)).join(', ');
  const notes = [
    published && 'Only published runs are counted.',
    damaged && `Damaged runs are not counted: ${damaged}.`,
  ];
  print([...texts, ...notes.filter(Boolean)].join('\n\n'));
}

export function define(command: Command): void {
  command
    .argument('[suite]', "a suite's name, file or folder (default: every suite)")
    .option('--task <id...>', 'rank on these tasks alone')
    .option('--model <name...>', 'only these entrants, by label or name')
    .option('--shared-tasks', 'rank on the tasks that all the entrants shown have')
    .option('--published', 'count only published runs, as the public site does')
    .addOption(new Option('--csv', 'print CSV').conflicts(['json', 'markdown']))
    .addOption(new Option('--markdown', 'print Markdown').conflicts('json'));
  commonOptions(
    command,
    'keepbench board simulations',
    'keepbench board --model openai/a --model openai/b --shared-tasks',
  ).action((suite: string | undefined, flags: Flags) => withStore(flags, (store) => printBoards(store, suite, flags)));
}
