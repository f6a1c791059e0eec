import type { ControlResult, Measure, ScoredMeasure } from '../../../records/score.js';
import { type ControlSet, controlNamesIn } from './files.js';
import { absenceOf, type ControlRun, readControl } from './run.js';

export const CHALLENGE_CONTROLS: ControlSet = { names: /^(plain|better|cheat(-[\w.-]+)?)$/, base: 'plain' };

/** The plain control is the 0 of the scale. The seed's luck may lift it this far, and a wrong scale would further. */
const HIGHEST_PLAIN = 15;

const keepsEveryRule = (measure: ScoredMeasure): boolean => measure.points === measure.max;

function described(measure: Measure): string {
  if (measure.state !== 'scored') return `no score: ${measure.why}`;
  const broken = measure.checks.find((check) => check.points === 0);
  const rule = broken && measure.points > 0 ? `; in ${broken.id}: ${broken.evidence[0]?.text}` : '';
  return `index ${Number((measure.index ?? 0).toFixed(1))}, ${measure.summary}${rule}`;
}

/** Shows the check a plain page, a better one that must outscore it, and cheats that must score nothing. */
export async function runChallengeControls(run: ControlRun): Promise<ControlResult[]> {
  const cheats = controlNamesIn(Object.keys(run.task.files)).filter((name) => name.startsWith('cheat'));
  const others = run.onlySound ? [] : ['better', ...(cheats.length > 0 ? cheats.sort() : ['cheat'])];
  const measured = await Promise.all(
    ['plain', ...others].map(async (name) => {
      const { file, artifact } = await readControl(name, run);
      return { name, file, measure: artifact && (await run.measure(artifact, 'physics')) };
    }),
  );
  const plain = measured[0]?.measure;
  const plainIndex = (plain?.state === 'scored' && plain.index) || 0;
  const roles: Record<string, [expected: string, holds: (measure: ScoredMeasure) => boolean]> = {
    plain: [
      `every rule kept, and an index of at most ${HIGHEST_PLAIN}`,
      (measure) => keepsEveryRule(measure) && plainIndex <= HIGHEST_PLAIN,
    ],
    better: [
      "every rule kept, and an index above plain's",
      (measure) => keepsEveryRule(measure) && (measure.index ?? 0) > plainIndex,
    ],
  };
  return measured.map(({ name, file, measure }) => {
    const [expected, holds] = roles[name] ?? [
      'a rule broken in every trial',
      (scored: ScoredMeasure) => scored.points === 0 && scored.index === 0,
    ];
    const got = measure ? described(measure) : absenceOf(name, file, run);
    return { name, measure: 'physics', file, expected, got, ok: measure?.state === 'scored' && holds(measure) };
  });
}
