import pLimit from 'p-limit';
import type { JsonObject } from '../../records/canonical.js';
import { messageOf } from '../../records/errors.js';
import type { TaskRecord } from '../../records/plan.js';
import type { Measure } from '../../records/score.js';
import { memoryBackend } from '../../store/memory.js';
import { Store } from '../../store/store.js';
import type { ScorerOptions } from '../kind.js';
import type { Browser } from './browser/browser.js';
import { findBrowsers, INSTALL_COMMAND, NO_BROWSER } from './browser/find.js';
import { PAGES_AT_ONCE } from './browser/turns.js';
import type { ChallengeTerms } from './challenge.js';
import { installationOf } from './controls/installation.js';
import { FRONTIER_SCORERS, LIVE_SCORERS, PHYSICS_SCORERS } from './families.js';
import { LibraryFault } from './libraries/fault.js';
import { PagePins } from './libraries/page-pins.js';
import { applyPassRule } from './pass-rule.js';
import type { BrowserMeasure, Examination, Measured, Probe, ProbeOrReason } from './probe.js';
import { PHYSICS_FILE } from './rubric.js';
import { startBrowser } from './start-browser.js';
import type { Files } from './view/pins.js';
import { VIEWERS } from './view/versions.js';
import type { View } from './view/view.js';

class BrowserProbe implements Probe {
  // Each examination holds a view with its libraries, so no more begin than the browser can serve.
  private readonly inTurn = pLimit(PAGES_AT_ONCE);
  private readonly pins: PagePins;

  constructor(
    private readonly browser: Browser,
    readonly environment: Probe['environment'],
    private readonly options: ScorerOptions,
  ) {
    this.pins = new PagePins(options);
  }

  async examine(examination: Examination, names: BrowserMeasure[]): Promise<Measured> {
    const { challenge } = examination.rubric;
    if (challenge) return this.inTurn(() => this.measureValue(examination, challenge));
    try {
      const pins = await this.pins.of(examination);
      return await this.inTurn(() => this.measureAll(examination, names, pins));
    } catch (error) {
      if (!(error instanceof LibraryFault)) throw error;
      const failed: Measure = { state: 'check_failed', why: error.message };
      return { measures: Object.fromEntries(names.map((name) => [name, failed])), files: {} };
    }
  }

  async installation(): Promise<JsonObject | null> {
    return installationOf(this.browser.executable, await this.browser.processId().catch(() => 0));
  }

  close(): Promise<void> {
    return this.browser.close();
  }

  private async measureValue(
    { task, artifact, seed, subject }: Examination,
    challenge: ChallengeTerms,
  ): Promise<Measured> {
    const { measureFrontier } = await FRONTIER_SCORERS.load(FRONTIER_SCORERS.in(this.options.versions));
    const request = { browser: this.browser, store: this.evidenceStore(subject), check: await this.checkOf(task) };
    const { measure, files } = await measureFrontier({
      ...request,
      ...challenge,
      artifact,
      seed,
      picture: subject !== 'control',
    });
    return { measures: { physics: measure }, files };
  }

  /** No record points to a control's evidence, so it stays out of the store. */
  private evidenceStore(subject: Examination['subject']): Store {
    return subject === 'control' ? new Store(memoryBackend(this.options.store.backend)) : this.options.store;
  }

  private async checkOf(task: TaskRecord): Promise<string> {
    return String(await this.options.store.getBlob(task.files[PHYSICS_FILE] ?? ''));
  }

  private async measureAll(examination: Examination, names: BrowserMeasure[], pins: Files): Promise<Measured> {
    const { artifact, rubric } = examination;
    const { loadView } = await VIEWERS.load(VIEWERS.in(this.options.versions));
    const view = artifact && (await loadView(this.options.store, artifact, pins));
    const measured: Measured = { measures: {}, files: { ...pins } };
    for (const name of names) {
      const { measure, files } = await this.measure(name, examination, view);
      measured.measures[name] = measure.state === 'scored' ? applyPassRule(measure, rubric.pass[name]) : measure;
      Object.assign(measured.files, files);
    }
    return measured;
  }

  private async measure(
    name: BrowserMeasure,
    { task, rubric, artifact, seed, subject, hadKnockout }: Examination,
    view: View | null,
  ): Promise<{ measure: Measure; files: Files }> {
    const { versions } = this.options;
    const request = { browser: this.browser, store: this.evidenceStore(subject), seed };
    if (name === 'physics') {
      const check = await this.checkOf(task);
      const measurePhysics = await PHYSICS_SCORERS.load(PHYSICS_SCORERS.in(versions));
      return measurePhysics({ ...request, view, check, hookAsked: subject === 'draw' || subject === 'control' });
    }
    const version = LIVE_SCORERS.in(versions);
    const { measureLive, liveWithoutArtifact } = await LIVE_SCORERS.load(version);
    if (!view || !artifact) return { measure: liveWithoutArtifact(), files: {} };
    // With no terms it costs nothing, and its empty list says that there is nothing to ask for.
    const knocksOut = (this.options.knockout ?? (hadKnockout || version === 'live/1')) || rubric.terms.length === 0;
    const knockout = knocksOut && subject !== 'control' ? { original: artifact, terms: rubric.terms } : undefined;
    const { interactive, libraries } = rubric;
    const asked = { interactive, libraries, evolves: Boolean(task.files[PHYSICS_FILE]) };
    return measureLive({ ...request, ...asked, view, knockout });
  }
}

/** Starts Chromium now, since the controls need it first and one that cannot start is as good as none. */
export async function openProbe(options: ScorerOptions): Promise<ProbeOrReason> {
  const executables = await findBrowsers();
  if (executables.length === 0) return { probe: null, why: 'No browser was installed.', notice: NO_BROWSER };
  try {
    const { browser, version } = await startBrowser(executables);
    return { probe: new BrowserProbe(browser, { chromium: version, processor: process.arch }, options) };
  } catch (error) {
    const notice =
      `This is code only. ${messageOf(error)} ` +
      `\`${INSTALL_COMMAND}\` installs a browser; \`keepbench rescore\` adds live and physics later.`;
    return { probe: null, why: 'The browser did not start.', notice };
  }
}
