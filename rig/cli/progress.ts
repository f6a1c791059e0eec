import { createRequire } from 'node:module';
import type { SingleBar } from 'cli-progress';
import { shortId } from '../records/hash.js';
import type { RunEvent } from '../run/events.js';
import type { JudgeOptions } from '../run/judge.js';
import type { ScoringFlags } from './options.js';
import { say } from './output.js';

const LOG_EVERY_MS = 10_000;

type Progress = Extract<RunEvent, { type: 'progress' }>;

function describe(event: Progress): string {
  const counts = `${event.stage} ${event.done}/${event.total}`;
  return event.stage === 'draws' ? `${counts}, ${event.cutOff} cut off, ${event.errors} failed` : counts;
}

function newBar(): SingleBar {
  const { SingleBar: Bar, Presets }: typeof import('cli-progress') = createRequire(import.meta.url)('cli-progress');
  // Line wrapping stays on, as turning it off would outlast a killed process.
  return new Bar(
    { format: '{bar} {text}', barsize: 24, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
}

/** Shows a run's events on stderr while `work` lasts: a bar on a terminal, and a line now and then in a log. */
export async function withProgress<T>(work: (onEvent: (event: RunEvent) => void) => Promise<T>): Promise<T> {
  const bar = process.stderr.isTTY ? newBar() : null;
  let loggedAt = Date.now();
  const show = (event: Progress): void => {
    if (bar?.isActive) {
      bar.setTotal(event.total);
      bar.update(event.done, { text: describe(event) });
    } else if (bar) {
      bar.start(event.total, event.done, { text: describe(event) });
    } else if (Date.now() - loggedAt >= LOG_EVERY_MS || (event.stage === 'draws' && event.done === event.total)) {
      loggedAt = Date.now();
      say(describe(event));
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
  return withProgress((onEvent) => work({ browser: flags.browser, unsandboxed: !flags.sandbox, onEvent }));
}
