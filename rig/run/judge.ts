import pMap from 'p-map';
import type { Judgement, Kind, Scorer, Submission } from '../kinds/kind.js';
import { loadKind, traitsOf } from '../kinds/kinds.js';
import { canonicalJson } from '../records/canonical.js';
import type { DrawRecord } from '../records/draw.js';
import { FORMAT } from '../records/fields.js';
import type { Hash } from '../records/hash.js';
import type { TaskRecord } from '../records/plan.js';
import { type ControlResult, type ScoreRecord, versionsOf } from '../records/score.js';
import { differingVersions, type Versions } from '../records/versions.js';
import { attemptedMeasures } from '../report/verdict.js';
import { counted } from '../report/wording.js';
import { runKeys } from '../store/runs.js';
import type { Store } from '../store/store.js';
import { lackedIn, lackedVersion, newestOf } from '../versions/family.js';
import { ControlFailure, type TaskControls } from './controls/failure.js';
import { ControlMemory } from './controls/memory.js';
import { havePassed } from './controls/passes.js';
import type { RunEvent } from './events.js';

/** Scorers bound their own heavy work. This keeps the cores busy while one task's last control ends. */
const TASKS_AT_ONCE = 3;

export interface JudgeOptions {
  /** False leaves out the measures that need a browser. */
  browser?: boolean;
  unsandboxed?: boolean;
  /** Adds knock-out evidence to live scores. */
  knockout?: boolean;
  onEvent?: (event: RunEvent) => void;
}

interface Appointment extends JudgeOptions {
  /** The newest by default. */
  versions?: Versions;
  /** Run the controls even where a pass is remembered. */
  afresh?: boolean;
}

/** Where a draw is, and what scoring needs of it. */
export interface DrawToScore extends Pick<DrawRecord, 'plan' | 'slot' | 'task' | 'answer'> {
  id: Hash;
  imported: boolean;
  /** Its newest score, if it has one. */
  earlier: Hash | null;
}

export function toScore(id: Hash, draw: DrawRecord, earlier: Hash | null = null): DrawToScore {
  const { plan, slot, task, answer } = draw;
  return { id, plan, slot, task, answer, imported: draw.source !== undefined, earlier };
}

function builtInNotice([first, ...others]: TaskRecord[]): string {
  const more = others.length > 0 ? `, and of ${counted(others.length, 'more task')}` : '';
  return `Built-in controls try the scores of ${first?.id}${more}, as controls/ has none for ${more ? 'them' : 'it'}.`;
}

/** A scorer whose controls have passed. There is no other way to get a score. */
export class Judge {
  private readonly vouched = new Map<string, { task: TaskRecord; rubric: Hash; controls: Hash }>();
  private readonly memory: ControlMemory | undefined;
  readonly controls: TaskControls[] = [];

  private constructor(
    readonly kind: Kind,
    /** One of each of the kind's families. */
    readonly versions: Versions,
    private readonly store: Store,
    private readonly scorer: Scorer,
  ) {
    this.memory = scorer.recall && new ControlMemory(scorer, scorer.recall, versions);
  }

  /** Runs the tasks' controls, lends the judge to `use` if they all pass, and closes it. */
  static async with<T>(
    store: Store,
    tasks: TaskRecord[],
    { browser = true, unsandboxed, knockout, onEvent, versions: chosen, afresh = false }: Appointment,
    use: (judge: Judge) => Promise<T>,
  ): Promise<T> {
    const kind = await loadKind(tasks[0]?.kind ?? '');
    const versions = { ...newestOf(kind.families), ...chosen };
    const [lacked] = lackedIn(kind.families, versions);
    if (lacked) throw lackedVersion(lacked);
    const scorer = await kind.openScorer({ store, browser, unsandboxed, knockout, versions });
    try {
      for (const message of scorer.notices) onEvent?.({ type: 'notice', message });
      const borrowing = tasks.filter((task) => traitsOf(task).hasBuiltInControls(task));
      if (borrowing.length > 0) onEvent?.({ type: 'notice', message: builtInNotice(borrowing) });
      const judge = new Judge(kind, versions, store, scorer);
      await judge.runControls(tasks, afresh, onEvent);
      return await use(judge);
    } finally {
      await scorer.close();
    }
  }

  get measures(): string[] {
    return this.scorer.measures;
  }

  private async runControls(tasks: TaskRecord[], afresh: boolean, onEvent: JudgeOptions['onEvent']): Promise<void> {
    const faults: unknown[] = [];
    let done = 0;
    const showProgress = (): void => onEvent?.({ type: 'progress', stage: 'controls', done, total: tasks.length });
    showProgress();
    const tryTask = async (task: TaskRecord, index: number): Promise<void> => {
      if (faults.length > 0) return;
      this.controls[index] = { task: task.id, results: await this.vouchFor(task, afresh) };
      done++;
      showProgress();
    };
    // A fault waits for the other tasks in hand, as the scorer is closed next.
    await pMap(tasks, (task, index) => tryTask(task, index).catch((error: unknown) => faults.push(error)), {
      concurrency: TASKS_AT_ONCE,
    });
    if (faults.length > 0) throw faults[0];
    if (this.vouched.size < tasks.length) throw new ControlFailure(this.controls);
    const message = this.memory?.notice;
    if (message) onEvent?.({ type: 'notice', message });
  }

  private async vouchFor(task: TaskRecord, afresh: boolean): Promise<ControlResult[]> {
    const results = await (this.memory?.controls(task, afresh) ?? this.scorer.controls(task));
    if (!havePassed(results)) return results;
    const rubric = await this.store.putRecord(task);
    const controls = await this.store.putRecord({ type: 'controls', format: FORMAT, rubric, results });
    this.vouched.set(task.id, { task, rubric, controls });
    return results;
  }

  private vouchedFor(taskId: string): { task: TaskRecord; rubric: Hash; controls: Hash } {
    const vouched = this.vouched.get(taskId);
    if (!vouched) throw new Error(`The controls of ${taskId} were not run.`);
    return vouched;
  }

  async judge(taskId: string, submission: Submission): Promise<Judgement> {
    const { task } = this.vouchedFor(taskId);
    const judgement = await this.scorer.score(task, submission);
    await this.memory?.confirm(task, judgement);
    return judgement;
  }

  /** Scores a stored draw. Returns false, and stores nothing, when its newest score already says the same. */
  async scoreDraw(draw: DrawToScore): Promise<boolean> {
    const { rubric, controls } = this.vouchedFor(draw.task);
    const earlier = draw.earlier ? await this.store.getRecord(draw.earlier, 'score') : null;
    const answer = await this.store.getBlob(draw.answer);
    const { imported, id } = draw;
    const alike = earlier && this.scoredAlike(earlier) ? earlier : null;
    const submission = { answer, imported, seed: id, files: earlier?.files, measures: alike?.measures };
    const judgement = await this.judge(draw.task, submission);

    const said = { type: 'score', format: FORMAT, draw: id, rubric, controls, ...judgement } as const;
    const unstamped = { scoredAt: undefined, versions: undefined, environment: undefined };
    if (alike && canonicalJson({ ...alike, ...unstamped }) === canonicalJson(said)) return false;
    // The newest score counts, so it must be dated after the last even where this machine's clock is behind.
    const scoredAt = new Date(Math.max(Date.now(), earlier ? Date.parse(earlier.scoredAt) + 1 : 0)).toISOString();
    const score = await this.store.putRecord({
      ...said,
      scoredAt,
      versions: this.versions,
      environment: this.scorer.environment,
    });
    await this.store.point(runKeys.score(draw.plan, draw.slot, id, score));
    return true;
  }

  private scoredAlike(score: ScoreRecord): boolean {
    return differingVersions([versionsOf(score), this.versions]).length === 0;
  }

  /** Whether this judge can add something that the score lacks, or finish a rescore without losing a measure. */
  wouldComplete(score: ScoreRecord): boolean {
    if (!this.scoredAlike(score))
      return attemptedMeasures(score.measures).every((name) => this.measures.includes(name));
    return this.measures.some((name) => !['scored', 'not_applicable'].includes(score.measures[name]?.state ?? ''));
  }
}
