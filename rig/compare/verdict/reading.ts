import { type DrawsNeeded, drawsNeededIn, type Effect, effectIn, isSuspect, NEVER, verdictOn } from './effect.js';
import { checkFloor, drawsToBreak, type FloorResult } from './floor.js';
import { type Group, groupsOf, type TaggedPair } from './groups.js';
import { FALSE_ALARM_RATE, type Terms, type Verdict } from './terms.js';
import { type Yardstick, yardstickOf } from './yardstick.js';

/** Why a group stands in the way of "not worse". */
export type Obstacle =
  'drop' | 'floor_broken' | 'no_results' | 'tasks_missing' | 'too_wide' | 'suspect' | 'floor_unsettled';

export interface GroupResult {
  /** Null for all tasks. */
  area: string | null;
  /** What its figures are of. */
  by: Yardstick['name'];
  effect: Effect | null;
  margin: number;
  /** Against the baseline, for this group alone. */
  verdict: Verdict;
  floor: FloorResult | null;
  obstacles: Obstacle[];
}

/** The verdict under one way of counting draws. */
export interface Reading {
  verdict: Verdict;
  overall: GroupResult;
  areas: GroupResult[];
  /** Draws a task, on each side. Null unless it is inconclusive and more draws can help. */
  drawsToSettle: number | null;
}

export const isFailure = (obstacle: Obstacle): boolean => obstacle === 'drop' || obstacle === 'floor_broken';

function floorLevel(terms: Terms): number {
  const floors = [terms, ...terms.areas.values()].filter((one) => one.floor !== undefined);
  return FALSE_ALARM_RATE / Math.max(1, floors.length);
}

function obstacleIn(group: Group, effect: Effect | null, margin: number, mustBeCleared: boolean): Obstacle | null {
  if (!effect) return 'no_results';
  const verdict = verdictOn(effect, margin);
  if (verdict === 'worse') return 'drop';
  if (!mustBeCleared) return isSuspect(effect, margin) ? 'suspect' : null;
  // The tasks left out could hide a drop as large as their share.
  if (group.tasks.length - effect.tasks > margin * group.tasks.length) return 'tasks_missing';
  return verdict === 'inconclusive' ? 'too_wide' : null;
}

function judge(group: Group, terms: Terms): GroupResult {
  const own = group.area === null ? terms : terms.areas.get(group.area);
  const margin = own?.margin ?? terms.margin;
  const effect = effectIn(group);
  const candidate = group.tasks.map((task) => task.candidate);
  const floor = own?.floor === undefined ? null : checkFloor(candidate, own.floor, floorLevel(terms));

  const obstacles: Obstacle[] = [];
  const obstacle = obstacleIn(group, effect, margin, own?.margin !== undefined);
  if (obstacle) obstacles.push(obstacle);
  if (floor?.state === 'broken') obstacles.push('floor_broken');
  if (floor?.state === 'unsettled' && floor.rate !== null) obstacles.push('floor_unsettled');
  const verdict = obstacle === 'tasks_missing' ? 'inconclusive' : verdictOn(effect, margin);
  return { area: group.area, by: yardstickOf(group.tasks).name, effect, margin, verdict, floor, obstacles };
}

function drawsNeeded(group: Group, result: GroupResult, terms: Terms): DrawsNeeded[] {
  return result.obstacles.map((obstacle) => {
    if (obstacle === 'floor_unsettled' && result.floor) {
      return {
        ...NEVER,
        worse: drawsToBreak(
          group.tasks.map((task) => task.candidate),
          result.floor.floor,
          floorLevel(terms),
        ),
      };
    }
    const wantsDraws = obstacle === 'too_wide' || obstacle === 'suspect';
    return wantsDraws && result.effect ? drawsNeededIn(group, result.effect, result.margin) : NEVER;
  });
}

/** One group shown to be worse settles it; "not worse" needs every obstacle out of the way. */
export function drawsNeededFor(
  tasks: readonly TaggedPair[],
  { overall, areas }: Pick<Reading, 'overall' | 'areas'>,
  terms: Terms,
): DrawsNeeded {
  const results = [overall, ...areas];
  const needs = groupsOf(tasks).flatMap((group, index) => drawsNeeded(group, results[index] as GroupResult, terms));
  return {
    worse: Math.min(...needs.map((need) => need.worse)),
    notWorse: Math.max(0, ...needs.map((need) => need.notWorse)),
  };
}

export function read(tasks: readonly TaggedPair[], terms: Terms): Reading {
  const groups = groupsOf(tasks);
  const overall = judge(groups[0], terms);
  const areas = groups.slice(1).map((group) => judge(group, terms));
  const results = [overall, ...areas];
  const obstacles = results.flatMap((result) => result.obstacles);

  if (obstacles.length === 0) return { verdict: 'not_worse', overall, areas, drawsToSettle: null };
  if (obstacles.some(isFailure)) return { verdict: 'worse', overall, areas, drawsToSettle: null };
  const { worse, notWorse } = drawsNeededFor(tasks, { overall, areas }, terms);
  const draws = Math.min(worse, notWorse);
  return { verdict: 'inconclusive', overall, areas, drawsToSettle: Number.isFinite(draws) ? draws : null };
}
