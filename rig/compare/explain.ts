import { counted } from '../report/wording.js';
import { levelText, pointsText, rangeText } from './figures.js';
import { listed } from './listed.js';
import type { Decision } from './verdict/decide.js';
import { isDrop } from './verdict/effect.js';
import { type GroupResult, isFailure, type Obstacle, type Reading } from './verdict/reading.js';

export const STRICT_READING = 'With cut-offs, errors and missing scores counted as failures';

const placeOf = ({ area }: GroupResult): string => (area === null ? 'over all tasks' : `in ${area}`);
const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function movement(group: GroupResult): string {
  const { effect, by } = group;
  if (!effect) return 'no task has a result on both sides';
  const rates = `from ${levelText(group, effect.baseline)} to ${levelText(group, effect.candidate)}`;
  return `the ${by} went ${rates} (${rangeText(effect.difference)} points)`;
}

/** A clause that starts in lower case and has no full stop. */
export function obstacleText(group: GroupResult, obstacle: Obstacle): string {
  const margin = `the margin of ${pointsText(group.margin)}`;
  const underFloor = `the candidate ${group.by === 'index' ? 'stands at' : 'passes'} ${levelText(group, group.floor?.rate ?? 0)}, under the floor of ${levelText(group, group.floor?.floor ?? 0)}`;
  const texts: Record<Obstacle, string> = {
    drop: `${movement(group)}, a drop beyond chance`,
    too_wide: `${movement(group)}, which does not rule out a drop as large as ${margin}`,
    suspect: `${movement(group)}, which looks like a drop but could be chance among this many areas`,
    no_results: movement(group),
    tasks_missing: `so many tasks lack a result on one side that they could hide a drop as large as ${margin}`,
    floor_broken: underFloor,
    floor_unsettled: `${underFloor}, but by no more than chance`,
  };
  return `${placeOf(group)}, ${texts[obstacle]}`;
}

function obstaclesOf(reading: Reading): string[] {
  const decides = (obstacle: Obstacle): boolean => reading.verdict !== 'worse' || isFailure(obstacle);
  const groups = reading.overall.effect ? [reading.overall, ...reading.areas] : [reading.overall];
  // An area that holds every task would only say the same again.
  const repeatsOverall = (group: GroupResult, obstacle: Obstacle): boolean =>
    group.area !== null &&
    group.effect?.tasks === reading.overall.effect?.tasks &&
    reading.overall.obstacles.includes(obstacle) &&
    obstacleText({ ...group, area: null }, obstacle) === obstacleText(reading.overall, obstacle);
  return groups.flatMap((group) =>
    group.obstacles
      .filter((obstacle) => decides(obstacle) && !repeatsOverall(group, obstacle))
      .map((obstacle) => obstacleText(group, obstacle)),
  );
}

function headlineOf({ verdict, overall, drawsToSettle }: Decision): string {
  if (verdict === 'worse') return 'Worse.';
  if (verdict === 'not_worse') return `Not worse by more than ${pointsText(overall.margin)}.`;
  if (drawsToSettle === null) return 'Inconclusive, and more draws alone would not settle it.';
  return `Inconclusive. About ${counted(drawsToSettle, 'draw')} a task on each side would settle it.`;
}

function reassurances({ overall, areas }: Decision): string[] {
  const tolerated = [overall, ...areas].filter(({ effect }) => effect && isDrop(effect));
  const open = areas.flatMap(({ area, verdict }) => (area !== null && verdict === 'inconclusive' ? [area] : []));
  return [
    `over all tasks, ${movement(overall)}`,
    ...tolerated.map((group) => `the drop ${placeOf(group)} is beyond chance, but within the margin`),
    ...(open.length > 0
      ? [`no risk area shows a drop, though these have too few draws to rule one out: ${listed(open)}`]
      : []),
  ];
}

export function explain(decision: Decision): { headline: string; reasons: string[] } {
  const { verdict, strict } = decision;
  const clauses = verdict === 'not_worse' ? reassurances(decision) : obstaclesOf(decision);
  if (verdict === 'inconclusive' && strict && (clauses.length === 0 || strict.verdict === 'worse')) {
    if (clauses.length === 0) clauses.push('on the draws that have a result, it is not worse');
    clauses.push(...obstaclesOf(strict).map((clause) => `${STRICT_READING}: ${clause}`));
  }
  if (verdict === 'worse' && strict && strict.verdict !== 'worse') {
    clauses.push(`${STRICT_READING}, no drop is shown: the baseline's missing results may flatter it`);
  }
  return { headline: headlineOf(decision), reasons: clauses.map((clause) => `${capitalised(clause)}.`) };
}
