import { certainBuildId } from '../../build-id.js';
import type { Judgement, Recall, Scorer } from '../../kinds/kind.js';
import { canonicalJson } from '../../records/canonical.js';
import { type Hash, sha256 } from '../../records/hash.js';
import type { TaskRecord } from '../../records/plan.js';
import { recordId } from '../../records/record.js';
import type { ControlResult, Measure } from '../../records/score.js';
import type { Versions } from '../../records/versions.js';
import { counted } from '../../report/wording.js';
import { LapsedControl } from './failure.js';
import { thisMachine } from './machine.js';
import { Passes } from './passes.js';

/** What a broken scorer would give. */
function fallsShort(measure: Measure): boolean {
  return measure.state === 'scored' ? measure.points < measure.max : measure.state === 'check_failed';
}

/** Runs a scorer's controls, unless they have passed on this machine under the very same conditions. */
export class ControlMemory {
  private readonly passes = new Passes();
  private readonly build = certainBuildId();
  private readonly machine = thisMachine();
  private readonly keys: Hash[] = [];
  /** By task, when its controls passed, and the spot check of each measure since. */
  private readonly remembered = new Map<string, { passedAt: number; checks: Map<string, Promise<void>> }>();

  constructor(
    private readonly scorer: Scorer,
    private readonly recall: Recall,
    private readonly versions: Versions,
  ) {}

  async controls(task: TaskRecord, afresh: boolean): Promise<ControlResult[]> {
    const key = await this.keyOf(task);
    if (!key) return this.scorer.controls(task);
    this.keys.push(key);
    const pass = afresh ? null : this.passes.find(key);
    if (pass) {
      this.remembered.set(task.id, { passedAt: pass.passedAt, checks: new Map() });
      return pass.results;
    }
    // First, so that controls which throw or are killed leave no pass behind.
    this.passes.forget(key);
    const results = await this.scorer.controls(task);
    await this.passes.note(key, results);
    return results;
  }

  /** Null if no pass was remembered. */
  get notice(): string | null {
    if (this.remembered.size === 0) return null;
    const oldest = Math.min(...[...this.remembered.values()].map(({ passedAt }) => passedAt));
    const when = `${new Date(oldest).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
    const tasks = counted(this.remembered.size, 'task');
    return `Controls of ${tasks}: a pass is remembered from ${when}, and nothing has changed. \`keepbench controls\` runs them again.`;
  }

  /**
   * A browser can break in ways that no key shows. So a remembered pass never vouches for a lost point: the task's
   * sound control must first earn that measure's points in this process. Throws if it does not.
   */
  async confirm(task: TaskRecord, { artifact, measures }: Judgement): Promise<void> {
    const checks = this.remembered.get(task.id)?.checks;
    if (!checks || !artifact) return;
    for (const [name, measure] of Object.entries(measures)) {
      if (!fallsShort(measure)) continue;
      if (!checks.has(name)) checks.set(name, this.spotCheck(task, name));
      await checks.get(name);
    }
  }

  private async spotCheck(task: TaskRecord, measure: string): Promise<void> {
    const results = await this.recall.spotCheck(task, measure);
    if (results.every(({ ok }) => ok)) return;
    for (const key of this.keys) this.passes.forget(key);
    throw new LapsedControl({ task: task.id, results });
  }

  private async keyOf(task: TaskRecord): Promise<Hash | null> {
    const { build, machine, versions } = this;
    const conditions = build && (await this.recall.conditions(task));
    if (!conditions) return null;
    const { measures, environment } = this.scorer;
    return sha256(canonicalJson({ task: recordId(task), versions, measures, build, environment, conditions, machine }));
  }
}
