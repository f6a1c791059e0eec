export const EXIT = { done: 0, saidNo: 1, badInput: 2, controlFailed: 3, incomplete: 4 } as const;

/** Stable codes, each with the exit status that it gives. */
export const ERROR_EXITS = {
  usage: EXIT.badInput,
  bad_suite: EXIT.badInput,
  bad_input: EXIT.badInput,
  over_limit: EXIT.badInput,
  not_found: EXIT.badInput,
  ambiguous_id: EXIT.badInput,
  newer_format: EXIT.badInput,
  withdrawn: EXIT.badInput,
  corrupt: EXIT.saidNo,
  missing_blob: EXIT.saidNo,
  control_failed: EXIT.controlFailed,
  over_budget: EXIT.incomplete,
  store_failed: EXIT.incomplete,
  endpoint_failed: EXIT.incomplete,
  service_failed: EXIT.incomplete,
} as const;

export type ErrorCode = keyof typeof ERROR_EXITS;

/** A failure that the user can act on: `message` names the cause and `fix` says what to do next. */
export class KeepbenchError extends Error {
  override readonly name = 'KeepbenchError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly fix: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error or of a `KeepbenchError`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
