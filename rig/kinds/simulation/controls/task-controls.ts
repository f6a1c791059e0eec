import { canonicalJson, type JsonObject } from '../../../records/canonical.js';
import { KeepbenchError } from '../../../records/errors.js';
import { sha256 } from '../../../records/hash.js';
import type { TaskRecord } from '../../../records/plan.js';
import type { ControlResult, Measure } from '../../../records/score.js';
import type { Versions } from '../../../records/versions.js';
import type { Scorer, ScorerOptions } from '../../kind.js';
import { INSTALL_COMMAND } from '../browser/find.js';
import type { CodeThread } from '../code-thread.js';
import type { Extractor } from '../families.js';
import type { MeasureName } from '../fields.js';
import { LibraryFault } from '../libraries/fault.js';
import type { PagePins } from '../libraries/page-pins.js';
import type { Probe } from '../probe.js';
import { hasSay, PHYSICS_FILE, readRubric, takes } from '../rubric.js';
import { runChallengeControls } from './challenge.js';
import { controlNamesIn } from './files.js';
import { type ControlRun, readControl, runControls } from './run.js';

// The same every time, so that the controls of a run can be recomputed.
const CONTROL_SEED = sha256('controls');

/** The very parts that score the draws. */
interface Parts extends ScorerOptions {
  versions: Versions;
  measures: MeasureName[];
  extractArtifact: Extractor;
  codeThread: CodeThread;
  pins: PagePins;
  probe: Probe | null;
  notMeasured: Measure & { why: string };
}

function controlRun(task: TaskRecord, parts: Parts): ControlRun {
  const { store, versions, extractArtifact, measures, codeThread, probe, notMeasured } = parts;
  const rubric = readRubric(task);
  return {
    task,
    rubric,
    store,
    versions,
    extractArtifact,
    measures: measures.filter((name) => takes(rubric, name) && (name !== 'physics' || task.files[PHYSICS_FILE])),
    async measure(artifact, name) {
      if (name === 'code') return codeThread.measure(artifact, rubric);
      const measured = await probe?.examine({ task, rubric, artifact, subject: 'control', seed: CONTROL_SEED }, [name]);
      return measured?.measures[name] ?? notMeasured;
    },
  };
}

async function resultsOf(run: ControlRun, { probe, untrusted, browser, notMeasured }: Parts): Promise<ControlResult[]> {
  const { task, rubric } = run;
  if (!probe && !untrusted && (rubric.challenge || !hasSay(rubric, 'code'))) {
    // Its controls cannot run, and answers that nothing has vouched a score for should not be paid for.
    throw new KeepbenchError(
      browser ? 'service_failed' : 'usage',
      `The task "${task.id}" is scored only in a browser. ${notMeasured.why}`,
      browser ? `Install Chrome or Chromium, as with \`${INSTALL_COMMAND}\`.` : 'Leave out --no-browser.',
    );
  }
  if (!rubric.challenge) return runControls(run);
  return probe ? runChallengeControls(run) : [];
}

/** A control may name a range of a library's versions, and each store resolves a range for itself. */
async function librariesOf(run: ControlRun, pins: PagePins): Promise<JsonObject | null> {
  const libraries: JsonObject = {};
  try {
    for (const name of controlNamesIn(Object.keys(run.task.files))) {
      const { artifact } = await readControl(name, run);
      libraries[name] = await pins.of({ artifact, rubric: run.rubric, subject: 'control' });
    }
    return libraries;
  } catch (error) {
    if (error instanceof LibraryFault) return null;
    throw error;
  }
}

/** A simulation scorer's controls. Without a browser they take a moment, and no pass is remembered. */
export function taskControls(parts: Parts): Pick<Scorer, 'controls' | 'recall'> {
  // Tasks that differ only in their prompts share their built-in controls, and a suite may have hundreds of them.
  const byRules = new Map<string, Promise<ControlResult[]>>();
  function shared(run: ControlRun): Promise<ControlResult[]> {
    if (!run.rubric.builtInControls) return resultsOf(run, parts);
    const rules = canonicalJson([run.task.rubric, run.task.files, run.measures, run.onlySound ?? false]);
    const results = byRules.get(rules) ?? resultsOf(run, parts);
    byRules.set(rules, results);
    return results;
  }

  const controls: Scorer['controls'] = async (task) => shared(controlRun(task, parts));
  const { probe, pins } = parts;
  if (!probe) return { controls };
  let installation: Promise<JsonObject | null> | undefined;
  return {
    controls,
    recall: {
      async conditions(task) {
        installation ??= probe.installation();
        const [browser, libraries] = await Promise.all([installation, librariesOf(controlRun(task, parts), pins)]);
        return browser && libraries && { browser, libraries };
      },
      spotCheck(task, measure) {
        const run = controlRun(task, parts);
        return shared({ ...run, measures: run.measures.filter((name) => name === measure), onlySound: true });
      },
    },
  };
}
