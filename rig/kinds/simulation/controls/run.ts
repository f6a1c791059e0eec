import type { Hash } from '../../../records/hash.js';
import type { TaskRecord } from '../../../records/plan.js';
import type { ControlResult, Measure } from '../../../records/score.js';
import { type Versions, versionIn } from '../../../records/versions.js';
import type { Store } from '../../../store/store.js';
import { loadCodeScorer } from '../code/scorers.js';
import type { Extractor } from '../families.js';
import type { MeasureName } from '../fields.js';
import type { Rubric } from '../rubric.js';
import { goodPage } from './built-in.js';
import { describeExpectation, describeMeasure, type Expectation, expectationOf, meets } from './expectations.js';
import { controlFile, controlNamesIn } from './files.js';

export interface ControlRun {
  task: TaskRecord;
  rubric: Rubric;
  store: Store;
  versions: Versions;
  extractArtifact: Extractor;
  /** The measures that will be taken of this task's draws. */
  measures: MeasureName[];
  /** Leaves out the controls that must fail, and a frontier task's better one. */
  onlySound?: boolean;
  /** Takes a measure in just the way that it is taken of a draw. */
  measure(artifact: Buffer, name: MeasureName): Promise<Measure>;
}

const ROLES = ['good', 'bad', 'wrong'];

function namesToRun({ task, rubric, measures, onlySound }: ControlRun): string[] {
  const required = measures.includes('physics') ? ROLES : ['good', 'bad'];
  const names = new Set([...required, ...Object.keys(rubric.controls), ...controlNamesIn(Object.keys(task.files))]);
  const roles = onlySound ? ['good'] : ROLES;
  return roles.flatMap((role) => [...names].filter((name) => name.startsWith(role)).sort());
}

export async function readControl(
  name: string,
  run: ControlRun,
): Promise<{ file: Hash | null; artifact: Buffer | null }> {
  const file = run.task.files[controlFile(name)] ?? null;
  return { file, artifact: file === null ? null : run.extractArtifact(await run.store.getBlob(file)).artifact };
}

export function absenceOf(name: string, file: Hash | null, { task }: ControlRun): string {
  return `controls/${task.id}/${name}.html ${file === null ? 'is missing' : 'holds no HTML page'}`;
}

const SUITS_FIRST = 'full marks under code/1, and the built-in good page has them here';

/**
 * `code/1` credited arithmetic that nothing uses, and suites have controls that rely on it. Such a suite keeps working
 * if the scorer in use gives full marks to a page that does compute the task's terms.
 */
async function suitsFirstCodeScore(artifact: Buffer, expectation: Expectation, run: ControlRun): Promise<boolean> {
  const { verdict, points } = expectation;
  if (verdict === 'a fail' || points !== undefined || versionIn(run.versions, 'code') === 'code/1') return false;
  if (!meets((await loadCodeScorer('code/1'))(artifact, run.rubric), expectation)) return false;
  return meets(await run.measure(Buffer.from(goodPage(run.rubric.terms)), 'code'), expectation);
}

async function runControl(name: string, run: ControlRun): Promise<ControlResult[]> {
  const { file, artifact } = await readControl(name, run);
  const expectations = run.measures.flatMap((measure) => {
    const expectation = expectationOf(name, measure, versionIn(run.versions, measure), run.rubric);
    return expectation ? [{ measure, expectation }] : [];
  });
  return Promise.all(
    // An absent control is reported once, not once for each measure.
    expectations.slice(0, artifact ? undefined : 1).map(async ({ measure, expectation }) => {
      const result = { name, measure, file, expected: describeExpectation(expectation) };
      // An empty file fails every score, and so would prove nothing as a bad control.
      if (!artifact) return { ...result, got: absenceOf(name, file, run), ok: false };
      const measured = await run.measure(artifact, measure);
      const ok = meets(measured, expectation);
      const got = describeMeasure(measured, !ok);
      const isForFirst = !ok && measure === 'code' && (await suitsFirstCodeScore(artifact, expectation, run));
      return isForFirst ? { ...result, got: `${got}; ${SUITS_FIRST}`, ok: true } : { ...result, got, ok };
    }),
  );
}

export async function runControls(run: ControlRun): Promise<ControlResult[]> {
  return (await Promise.all(namesToRun(run).map((name) => runControl(name, run)))).flat();
}
