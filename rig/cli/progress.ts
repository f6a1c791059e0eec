import { createRequire } from 'node:module';
import type { SingleBar } from 'cli-progress';
import { shortId } from '../records/hash.js';
import type { RunEvent } from '../run/events.js';
import type { JudgeOptions } from '../run/judge.js';
import type { ScoringFlags } from './options.js';
import { say, streams } from './output.js';
import { type Progress, progressText } from './progress-text.js';

const FIRST_LOG_MS = 10_000;
/** Lines thin out as a wait goes on. Some CI services end a job that prints nothing for ten minutes. */
const LONGEST_LOG_GAP_MS = 5 * 60_000;
const BAR_SIZE = 16;

/** A line that wraps cannot be redrawn, so the bar gives way first, and then the end of the text. */
function terminalLine(bar: string, text: string): string {
  const width = (process.stderr.columns || 80) - 1;
  return BAR_SIZE + 1 + text.length <= width ? `${bar} ${text}` : text.slice(0, width);
}

function newBar(): SingleBar {
  const {
    SingleBar: Bar,
    Format,
    Presets,
  }: typeof import('cli-progress') = createRequire(import.meta.url)('cli-progress');
  // Line wrapping stays on, as turning it off would outlast a killed process.
  return new Bar(
    {
      format: (options, { progress }, { text }) => terminalLine(Format.BarFormat(progress, options), text),
      barsize: BAR_SIZE,
      clearOnComplete: true,
      linewrap: true,
    },
    Presets.shades_classic,
  );
}

/** Shows a run's events on stderr while `work` lasts: a bar on a terminal, and a line now and then in a log. */
export async function withProgress<T>(work: (onEvent: (event: RunEvent) => void) => Promise<T>): Promise<T> {
  const bar = streams.err.isTTY ? newBar() : null;
  const startedAt = Date.now();
  let loggedAt = startedAt;
  const show = (event: Progress): void => {
    const gap = Math.min(Math.max(FIRST_LOG_MS, (loggedAt - startedAt) / 10), LONGEST_LOG_GAP_MS);
    if (bar?.isActive) {
      bar.setTotal(event.total);
      bar.update(event.done, { text: progressText(event, true) });
    } else if (bar) {
      bar.start(event.total, event.done, { text: progressText(event, true) });
    } else if (Date.now() - loggedAt >= gap || (event.stage === 'draws' && event.done === event.total)) {
      loggedAt = Date.now();
      say(progressText(event, false));
    }
  };
  try {
    return await work((event) => {
      if (event.type === 'progress') show(event);
      else say(event.type === 'planned' ? `Planned run ${shortId(event.run)}.` : event.message);
    });
  } finally {
    bar?.stop();
  }
}

/** Runs `work` with the scoring flags as options, showing its progress. */
export function judging<T>(flags: ScoringFlags, work: (options: JudgeOptions) => Promise<T>): Promise<T> {
  const { browser, sandbox, knockout } = flags;
  return withProgress((onEvent) => work({ browser, unsandboxed: !sandbox, knockout, onEvent }));
}
