import type { Side, SideTask } from './side.js';

export interface TaskPair {
  id: string;
  baseline: SideTask;
  candidate: SideTask;
}

/** How the tasks of two runs line up. */
export interface Pairing {
  /** The tasks whose id is in both, in the baseline's order. */
  pairs: TaskPair[];
  onlyBaseline: string[];
  onlyCandidate: string[];
}

export function pairTasks(baseline: Side, candidate: Side): Pairing {
  const onlyIn = (side: Side, other: Side): string[] => [...side.tasks.keys()].filter((id) => !other.tasks.has(id));
  const pairs = [...baseline.tasks].flatMap(([id, task]) => {
    const other = candidate.tasks.get(id);
    return other ? [{ id, baseline: task, candidate: other }] : [];
  });
  return { pairs, onlyBaseline: onlyIn(baseline, candidate), onlyCandidate: onlyIn(candidate, baseline) };
}

/** A side with no scores says nothing either way. One that mixes two versions is unlike everything. */
function disagree(a: ReadonlySet<string> = new Set(), b: ReadonlySet<string> = new Set()): boolean {
  return a.size > 0 && b.size > 0 && new Set([...a, ...b]).size > 1;
}

export const promptDiffers = ({ baseline, candidate }: TaskPair): boolean => baseline.prompt !== candidate.prompt;

export const rubricDiffers = ({ baseline, candidate }: TaskPair): boolean =>
  disagree(baseline.rubrics, candidate.rubrics);

export function basisDiffers({ baseline, candidate }: TaskPair): boolean {
  return baseline.basis.length > 0 && candidate.basis.length > 0 && `${baseline.basis}` !== `${candidate.basis}`;
}

/** In any measure, or only in those of `basis`. */
export function scorerDiffers({ baseline, candidate }: TaskPair, basis?: string[]): boolean {
  const measures = basis ?? [...baseline.scorers.keys()];
  return measures.some((name) => disagree(baseline.scorers.get(name), candidate.scorers.get(name)));
}

export function basisOf(side: Side): string[] {
  return [...new Set([...side.tasks.values()].flatMap((task) => task.basis))].sort();
}

export function scorersOf(side: Side): string[] {
  const scorers = [...side.tasks.values()].flatMap((task) => [...task.scorers.values()].flatMap((set) => [...set]));
  return [...new Set(scorers)].sort();
}
