import { canonicalJson } from '../records/canonical.js';
import type { Settings } from '../records/plan.js';
import { listed } from './listed.js';
import { basisOf, type Pairing, promptDiffers, rubricDiffers, scorersOf, type TaskPair } from './pairing.js';
import type { Answered, Side } from './side.js';

export const SOURCES = ['model', 'serving', 'you'] as const;
export type Source = (typeof SOURCES)[number];

export interface Change {
  source: Source;
  what: string;
  detail: string;
}

export interface Changes {
  found: Change[];
  /** What the records of one run or both do not say, so that a change in it would not show. */
  unknown: string[];
}

const LONGEST_VALUE = 80;

function shortened(value: string): string {
  const characters = [...value];
  return characters.length > LONGEST_VALUE ? `${characters.slice(0, LONGEST_VALUE).join('')}…` : value;
}

/** Something that each run has no, one or several values of. */
type Fact = [source: Source, what: string, valuesIn: (side: Side) => string[]];

const reported =
  (field: (draw: Answered) => string | null) =>
  (side: Side): string[] =>
    [...new Set(side.answered.flatMap((draw) => field(draw) ?? []))].sort();

const FACTS: Fact[] = [
  ['model', 'requested model', (side) => [side.model.name]],
  ['model', 'reported version', reported((draw) => draw.served.model)],
  ['serving', 'provider', (side) => [side.model.provider]],
  ['serving', 'endpoint', (side) => [side.model.endpoint]],
  ['serving', 'fingerprint', reported((draw) => draw.served.fingerprint)],
  ['serving', 'upstream provider', reported((draw) => draw.served.upstream)],
  ['serving', 'reasoning returned', reported((draw) => draw.reasoningKind)],
  ['you', 'scorer', scorersOf],
  ['you', 'basis', basisOf],
  ['you', 'cut-offs count as', (side) => [side.plan.suite.cutoffs]],
  ['you', 'keepbench version', (side) => [side.plan.tool]],
];

function settingFacts(...sides: Side[]): Fact[] {
  const names = new Set(sides.flatMap((side) => Object.keys(side.model.settings) as (keyof Settings)[]));
  return [...names]
    .sort()
    .map((name) => [
      'you',
      `setting ${name}`,
      ({ model }) => [model.settings[name] === undefined ? 'not set' : canonicalJson(model.settings[name])],
    ]);
}

const PRIVATE_FACTS = [
  ['serving', 'address', 'baseUrl'],
  ['you', 'headers', 'headers'],
  ['you', 'agent command', 'command'],
] as const;

/** The values stay out of the output, which is often pasted into a pull request. */
function privateChanges({ connection: before }: Side, { connection: after }: Side): Change[] {
  if (!before || !after) return [];
  return PRIVATE_FACTS.filter(
    ([, , field]) => canonicalJson(before[field] ?? null) !== canonicalJson(after[field] ?? null),
  ).map(([source, what]) => ({ source, what, detail: 'not the same (private, so not shown)' }));
}

function taskChanges({ pairs, onlyBaseline, onlyCandidate }: Pairing): Change[] {
  const where = (differs: (pair: TaskPair) => boolean): string[] => pairs.filter(differs).map((pair) => pair.id);
  const tagsDiffer = ({ baseline, candidate }: TaskPair): boolean =>
    `${[...baseline.tags].sort()}` !== `${[...candidate.tags].sort()}`;
  return Object.entries({
    'tasks removed': onlyBaseline,
    'tasks added': onlyCandidate,
    prompts: where(promptDiffers),
    'rubrics or files': where(rubricDiffers),
    tags: where(tagsDiffer),
  }).flatMap(([what, ids]) => (ids.length > 0 ? [{ source: 'you', what, detail: listed(ids) }] : []));
}

/** Sorts out what differs between two runs, as far as their records show. */
export function whatChanged(baseline: Side, candidate: Side, pairing: Pairing): Changes {
  const found: Change[] = [];
  const unknown: string[] = [];
  for (const [source, what, valuesIn] of [...FACTS, ...settingFacts(baseline, candidate)]) {
    const [before, after] = [valuesIn(baseline), valuesIn(candidate)];
    if (before.length === 0 || after.length === 0) {
      unknown.push(what);
    } else if (canonicalJson(before) !== canonicalJson(after)) {
      found.push({ source, what, detail: `${listed(before.map(shortened))} → ${listed(after.map(shortened))}` });
    }
  }
  found.push(...privateChanges(baseline, candidate), ...taskChanges(pairing));
  return { found: SOURCES.flatMap((source) => found.filter((change) => change.source === source)), unknown };
}
