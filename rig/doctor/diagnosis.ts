import { KeepbenchError, messageOf } from '../records/errors.js';

/** The result of one thing that was tried. A `warning` does not stop a run; `failed` makes `doctor` exit 1. */
export type Diagnosis = { check: string; detail: string } & (
  | { state: 'ok' }
  | { state: 'warning' | 'failed'; fix: string }
);

export function ok(check: string, detail: string): Diagnosis {
  return { check, state: 'ok', detail };
}

export function warning(check: string, detail: string, fix: string): Diagnosis {
  return { check, state: 'warning', detail, fix };
}

export function failed(check: string, detail: string, fix: string): Diagnosis {
  return { check, state: 'failed', detail, fix };
}

/** `attempt` returns what it saw, or throws. `fix` is for an error that names none of its own. */
export async function tried(check: string, fix: string, attempt: () => Promise<string>): Promise<Diagnosis> {
  try {
    return ok(check, await attempt());
  } catch (error) {
    return failed(check, messageOf(error), error instanceof KeepbenchError ? error.fix : fix);
  }
}
