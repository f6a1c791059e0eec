import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Allowances } from '../../compare/alike.js';
import { compareRuns } from '../../compare/compare-runs.js';
import type { CompareOptions } from '../../compare/comparison.js';
import { comparisonJunit } from '../../compare/format/junit.js';
import { comparisonMarkdown, comparisonText } from '../../compare/format/text.js';
import { currentNames, nameBaseline } from '../../compare/names.js';
import { parsePoints } from '../../compare/points.js';
import { resolveSide, resolveSides } from '../../compare/resolve.js';
import { sensitivityOf, sensitivityText } from '../../compare/sensitivity.js';
import { DEFAULT_TERMS, type Verdict } from '../../compare/verdict/terms.js';
import { EXIT, KeepbenchError } from '../../records/errors.js';
import { shortId } from '../../records/hash.js';
import { INDEX_SENSITIVITY, isRankedByIndex } from '../../report/index-figures.js';
import { textTable } from '../../report/table.js';
import type { Store } from '../../store/store.js';
import { type CommonFlags, commonOptions, withStore } from '../options.js';
import { print, printJson, say } from '../output.js';

interface Flags extends CommonFlags, Allowances {
  margin?: number;
  contract?: string;
  markdown?: boolean;
  junit?: boolean;
  dryRun?: boolean;
  name?: string;
  names?: boolean;
}

const EXITS: Record<Verdict, number> = { not_worse: EXIT.done, worse: EXIT.saidNo, inconclusive: EXIT.incomplete };
const COMPARING = ['margin', 'contract', 'basis', 'sharedTasks', 'allowUnlike', 'markdown', 'junit', 'dryRun'];

function parseMargin(text: string): number {
  const parsed = parsePoints(text, 'margin');
  if ('fix' in parsed) throw new InvalidArgumentError(parsed.fix);
  return parsed.fraction;
}

function parseBasis(text: string): string[] {
  const measures = text.split(/[\s,+]+/).filter(Boolean);
  if (measures.length === 0) throw new InvalidArgumentError('Name the scores, such as code or code,live.');
  return measures;
}

async function termsOf({ contract, margin }: Flags): Promise<CompareOptions['terms']> {
  const agreed =
    contract === undefined ? null : await (await import('../../compare/contract.js')).readContract(contract);
  return (areas) => {
    const terms = agreed?.(areas) ?? DEFAULT_TERMS;
    return { ...terms, margin: margin ?? terms.margin };
  };
}

async function compare(store: Store, baseline: string, candidate: string, flags: Flags): Promise<void> {
  const { sharedTasks, allowUnlike, basis } = flags;
  const options = { sharedTasks, allowUnlike, basis, terms: await termsOf(flags) };
  const comparison = await compareRuns(store, baseline, candidate, options);
  if (flags.json) printJson(comparison);
  else if (flags.junit) print(comparisonJunit(comparison));
  else print(flags.markdown ? comparisonMarkdown(comparison) : comparisonText(comparison));
  process.exitCode = EXITS[comparison.verdict];
}

async function dryRun(store: Store, first: string, second: string | undefined, flags: Flags): Promise<void> {
  const sides = second === undefined ? [await resolveSide(store, first)] : await resolveSides(store, first, second);
  const sensitivity = sensitivityOf(sides.map(({ plan }) => plan));
  if (flags.json) printJson(sensitivity);
  else print(sides.every(({ plan }) => isRankedByIndex(plan)) ? INDEX_SENSITIVITY : sensitivityText(sensitivity));
}

async function giveName(store: Store, given: string, name: string, flags: Flags): Promise<void> {
  const side = await resolveSide(store, given);
  const previous = (await nameBaseline(store, name, side))?.run ?? null;
  if (flags.json) return printJson({ name, run: side.run, model: side.model.id, previous });
  const before = previous ? ` It was run ${shortId(previous)}.` : '';
  print(`"${name}" is now ${side.model.id} in run ${shortId(side.run)}.${before}`);
}

async function listNames(store: Store, flags: Flags): Promise<void> {
  const names = [];
  for (const name of (await currentNames(store)).keys()) {
    const { run, model } = await resolveSide(store, name);
    names.push({ name, run, model: model.id });
  }
  if (flags.json) return printJson({ names });
  if (names.length === 0) return say('No run is named yet. `keepbench compare RUN --name NAME` names one.');
  print(textTable([['name', 'run', 'model'], ...names.map(({ name, run, model }) => [name, shortId(run), model])]));
}

function dispatch(store: Store, first: string | undefined, second: string | undefined, flags: Flags): Promise<void> {
  if (flags.names) {
    if (first === undefined) return listNames(store, flags);
    throw new KeepbenchError('usage', '--names takes no run.', 'To name one: keepbench compare RUN --name NAME');
  }
  if (flags.name !== undefined) {
    if (first !== undefined && second === undefined) return giveName(store, first, flags.name, flags);
    throw new KeepbenchError('usage', '--name takes one run.', 'Write: keepbench compare RUN --name NAME');
  }
  if (flags.dryRun && first !== undefined) return dryRun(store, first, second, flags);
  if (first !== undefined && second !== undefined) return compare(store, first, second, flags);
  throw new KeepbenchError(
    'usage',
    'A comparison needs a baseline and a candidate.',
    'Write: keepbench compare BASELINE CANDIDATE. `keepbench ls` lists the runs.',
  );
}

export function define(command: Command): void {
  command
    .argument('[baseline]', "a run's id or a baseline's name; RUN:MODEL picks one of several models")
    .argument('[candidate]', 'the same, for the run under test')
    .option(
      '--margin <points>',
      'the drop in pass rate, or in index, that still counts as not worse (default: 10)',
      parseMargin,
    )
    .option('--contract <file>', 'a YAML or JSON file of margins and floors by risk area')
    .option('--basis <scores>', 'judge both runs on these scores alone, such as code', parseBasis)
    .option('--shared-tasks', 'compare only the tasks that are the same in both runs')
    .option('--allow-unlike', 'pair tasks by id even where the prompt, rubric or scorer changed')
    .addOption(new Option('--markdown', 'print Markdown').conflicts('json'))
    .addOption(new Option('--junit', 'print JUnit XML').conflicts(['json', 'markdown']))
    .addOption(
      new Option('--dry-run', 'print the smallest drop that runs of this size can show').conflicts([
        'markdown',
        'junit',
      ]),
    )
    .addOption(new Option('--name <name>', 'name one run as a baseline, and compare nothing').conflicts(COMPARING))
    .addOption(new Option('--names', 'list the named baselines').conflicts([...COMPARING, 'name']))
    .addHelpText('after', '\nExits 0 if not worse, 1 if worse, and 4 if inconclusive.');
  commonOptions(
    command,
    'keepbench compare 3f2a --name production',
    'keepbench compare production 9c41 --contract contract.yaml',
    'keepbench compare 3f2a:openai/old 3f2a:openai/new',
  ).action((first: string | undefined, second: string | undefined, flags: Flags) =>
    withStore(flags, (store) => dispatch(store, first, second, flags)),
  );
}
