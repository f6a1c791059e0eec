import type { TaskRecord } from '../../records/plan.js';
import type { Measure } from '../../records/score.js';
import { newestOf } from '../../versions/family.js';
import type { Judgement, Scorer, ScorerOptions, Submission } from '../kind.js';
import { withAdvisory } from './advisory.js';
import { openCodeThread } from './code-thread.js';
import { taskControls } from './controls/task-controls.js';
import { decodeHtml } from './decode.js';
import { CODE_SCORERS, EXTRACTORS, FAMILIES } from './families.js';
import { MEASURES, type MeasureName } from './fields.js';
import { PagePins } from './libraries/page-pins.js';
import { HOOK_NAME } from './physics/names.js';
import type { BrowserMeasure, Examination, ProbeOrReason } from './probe.js';
import { PHYSICS_FILE, type Rubric, readRubric, takes } from './rubric.js';

const BROWSER_MEASURES: BrowserMeasure[] = ['live', 'physics'];

const NO_CHECK: Measure = { state: 'not_applicable', why: 'The task has no physics check.' };
const NOT_ASKED: Measure = { state: 'not_applicable', why: 'An import was not asked for the physics hook.' };
const NO_HOOK: Measure = { state: 'not_applicable', why: 'The file was made elsewhere, and has no physics hook.' };
const BY_VALUE: Measure = { state: 'not_applicable', why: 'The task is judged by the value that it measures.' };
const NOT_CHOSEN: Measure = { state: 'not_applicable', why: 'The task does not take this score.' };
const MAY_SET_HOOK = new RegExp(`\\b${HOOK_NAME}["'\`\\]]{0,2}\\s{0,9}[=,:}]`);

async function findProbe(options: ScorerOptions): Promise<ProbeOrReason> {
  if (!options.browser) return { probe: null, why: 'Scored without a browser.', notice: null };
  return (await import('./browser-probe.js')).openProbe(options);
}

/** Why there is no physics score to take, whether or not there is a browser. */
function physicsExemption({ task, artifact, subject }: Examination): Measure | null {
  if (!task.files[PHYSICS_FILE]) return NO_CHECK;
  if (subject === 'import') return NOT_ASKED;
  return subject === 'file' && !(artifact && MAY_SET_HOOK.test(decodeHtml(artifact))) ? NO_HOOK : null;
}

/** The measures that do not apply. An import to a task with a scale can only be an answer to that task's prompt. */
function exemptionsOf(examination: Examination): Partial<Record<MeasureName, Measure>> {
  if (examination.rubric.challenge) return { code: BY_VALUE, live: BY_VALUE };
  const physics = physicsExemption(examination);
  const unchosen = MEASURES.filter((name) => !takes(examination.rubric, name));
  return { ...(physics && { physics }), ...Object.fromEntries(unchosen.map((name) => [name, NOT_CHOSEN])) };
}

function subjectOf({ imported, alone }: Submission): Examination['subject'] {
  if (!imported) return 'draw';
  return alone ? 'file' : 'import';
}

export async function openSimulationScorer(options: ScorerOptions): Promise<Scorer> {
  const { store } = options;
  const versions = { ...newestOf(FAMILIES), ...options.versions };
  const extractArtifact = await EXTRACTORS.load(EXTRACTORS.in(versions));
  const codeThread = await openCodeThread(CODE_SCORERS.in(versions));
  const browser = await findProbe({ ...options, versions });
  const { probe } = browser;
  const pins = new PagePins({ ...options, versions });
  const notMeasured = { state: 'not_measured', why: browser.probe ? '' : browser.why } satisfies Measure;
  const measures: MeasureName[] = probe ? [...MEASURES] : ['code'];

  const rubrics = new WeakMap<TaskRecord, Rubric>();
  const rubricOf = (task: TaskRecord): Rubric => {
    const rubric = rubrics.get(task) ?? readRubric(task);
    rubrics.set(task, rubric);
    return rubric;
  };

  async function score(task: TaskRecord, submission: Submission): Promise<Judgement> {
    const rubric = rubricOf(task);
    const { artifact, rule } = extractArtifact(submission.answer);
    const subject = subjectOf(submission);
    const live = submission.measures?.live;
    const examination: Examination = {
      task,
      rubric,
      artifact,
      subject,
      seed: submission.seed,
      earlierFiles: submission.files,
      hadKnockout: live?.state === 'scored' && Boolean(live.details?.knockout),
    };
    const exempt = exemptionsOf(examination);
    const code = exempt.code ?? (await codeThread.measure(artifact, rubric));
    const measured = await probe?.examine(
      examination,
      BROWSER_MEASURES.filter((name) => !exempt[name]),
    );
    return {
      artifact: artifact && (await store.putOutput(artifact)),
      rule,
      measures: withAdvisory(
        rubric,
        { code, live: notMeasured, physics: notMeasured, ...exempt, ...measured?.measures },
        versions,
      ),
      files: measured?.files ?? (await pins.ifToBeHad(examination)),
    };
  }

  const controls = taskControls({
    ...options,
    versions,
    measures,
    extractArtifact,
    codeThread,
    pins,
    probe,
    notMeasured,
  });
  const notices = !browser.probe && browser.notice ? [browser.notice] : [];
  const close = async (): Promise<void> => void (await Promise.all([codeThread.close(), probe?.close()]));
  return { measures, notices, environment: probe?.environment, ...controls, score, close };
}
