import type { Group } from '../../rig/boards/indexed/draw-parts.js';
import { isFramed } from '../../rig/boards/indexed/exhibits.js';
import { outcomeOf } from '../../rig/boards/outcome.js';
import { FRAMED, IN_PRESENT_ROW, pooled, tag } from './facets.js';
import type { DrawSummary, HeldRun, Holdings } from './holdings.js';
import { whereIs } from './suite-boards.js';

/** All that a draw's tags depend on. */
export interface Tagged
  extends Omit<Group, 'portion' | 'cell' | 'draws'>,
    Pick<DrawSummary, 'run' | 'model' | 'task' | 'portion'> {
  rated: boolean;
}

type Pair = [name: string, value: string];

/** How a run or a board judges a draw. */
interface Judgement {
  passed: boolean | null;
  cutOffsAreWrong: boolean;
  /** The measures that it takes means of. */
  basis: string[];
}

function judged(draw: Tagged, { passed, cutOffsAreWrong, basis }: Judgement): Pair[] {
  const isZero = draw.status === 'invalid' && cutOffsAreWrong;
  const verdict = isZero ? false : draw.status === 'valid' ? passed : null;
  const failure = verdict === false ? draw.failure : null;
  // An outdated draw's summary has no measures, though a board may count it.
  const hasPoints = (name: string): boolean =>
    draw.outdated ? verdict !== null && draw.portion.measures.has(name) : draw.measures[name]?.state === 'scored';
  return [
    ['outcome', outcomeOf({ status: draw.status, passed })],
    ...(verdict === null ? [] : [['verdict', verdict ? 'passed' : 'failed'] as Pair]),
    ...(failure ? [['failure', failure.kind] as Pair, ...failure.checks.map((id): Pair => ['check', id])] : []),
    ...basis.filter((name) => isZero || hasPoints(name)).map((name): Pair => ['scored', name]),
  ];
}

function boardTags(holdings: Holdings, draw: Tagged): string[] {
  const where = whereIs(holdings, draw);
  if (!where) return [];
  const { board, row, countedIn, needsRescoring } = where;
  const basis = [...new Set(countedIn.flatMap((column) => column.basis))];
  const judgement = { passed: draw.verdict, cutOffsAreWrong: board.suite.cutoffs === 'wrong', basis };
  return [
    tag('entrant', row.id),
    ...(board.rows.includes(row) ? [IN_PRESENT_ROW] : []),
    ...(countedIn.some(({ current }) => current) ? [tag('board', board.id)] : []),
    ...(countedIn.length > 0 ? [tag('any column', board.id)] : []),
    ...(needsRescoring && draw.status !== 'error' ? [tag('stale', board.id)] : []),
    ...countedIn.map(({ version }) => tag('version', version.id)),
    ...judged(draw, judgement).map(([name, value]) => tag(pooled(name), value)),
  ];
}

/** Everything that a list can choose a draw by. */
export function tagsOf(holdings: Holdings, draw: Tagged): string[] {
  const { plan, report } = holdings.run(draw.run) as HeldRun;
  const judgement = { passed: draw.passed, cutOffsAreWrong: plan.suite.cutoffs === 'wrong', basis: report.basis };
  return [
    tag('run', draw.run),
    tag('model', draw.model),
    tag('task', draw.task),
    ...(isFramed(plan) ? [FRAMED] : []),
    ...(draw.rated ? [tag('rated', 'yes')] : []),
    ...judged(draw, judgement).map(([name, value]) => tag(name, value)),
    ...boardTags(holdings, draw),
  ];
}
