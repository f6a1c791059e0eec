import { drawnOnBothSides, type Pair } from '../../stats/tally.js';
import { FALSE_ALARM_RATE } from './terms.js';
import { yardstickOf } from './yardstick.js';

export interface TaggedPair extends Pair {
  tags: readonly string[];
}

/** The tasks that one test covers, and its share of the false-alarm rate. */
export interface Group {
  /** Null for all tasks. */
  area: string | null;
  tasks: TaggedPair[];
  level: number;
  confidence: number;
}

/**
 * Tarone's form of the Bonferroni level. A test that could not reach the level however its passes fell, such as one
 * where every draw passed, cannot raise a false alarm, so it takes no share of `total`.
 */
function sharedLevel(tests: Pair[][], total: number): number {
  const smallest = tests.map((pairs) => yardstickOf(pairs).smallestP(pairs));
  let shares = 1;
  while (smallest.filter((p) => p <= total / shares).length > shares) shares++;
  return total / shares;
}

/**
 * All tasks first, then each risk area by name. Half the false-alarm rate goes to the overall test, and the areas
 * share the rest. Areas with the very same tasks are one test, and are charged once.
 */
export function groupsOf(tasks: readonly TaggedPair[]): [Group, ...Group[]] {
  const areas = [...new Set(tasks.flatMap((task) => task.tags))].sort();
  const comparable = tasks.filter(drawnOnBothSides);
  const membership = (area: string): string => comparable.map((task) => Number(task.tags.includes(area))).join('');
  const isOwnTest = (members: string): boolean => members.includes('0') && members.includes('1');
  const tests = [...new Set(areas.map(membership).filter(isOwnTest))].map((members) =>
    comparable.filter((_, task) => members[task] === '1'),
  );

  const overall: Group = {
    area: null,
    tasks: [...tasks],
    level: FALSE_ALARM_RATE / 2,
    confidence: 1 - FALSE_ALARM_RATE,
  };
  const shared = { level: sharedLevel(tests, FALSE_ALARM_RATE / 2), confidence: 1 - FALSE_ALARM_RATE / tests.length };
  return [
    overall,
    ...areas.map((area) => ({
      ...overall,
      ...(isOwnTest(membership(area)) ? shared : {}),
      area,
      tasks: tasks.filter((task) => task.tags.includes(area)),
    })),
  ];
}
