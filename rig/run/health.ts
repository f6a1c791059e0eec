import type { Advice } from '../providers/protocol.js';
import type { DrawRecord } from '../records/draw.js';
import { KeepbenchError } from '../records/errors.js';
import { LONGEST_WAIT_MS } from './ask.js';

export const ERRORS_IN_A_ROW = 20;

/** Decides when to stop asking a model, so that a dead endpoint costs one message and not thousands of errors. */
export class ModelHealth {
  halt: KeepbenchError | null = null;
  private errorsInARow = 0;
  private everReached = false;

  observe(draw: DrawRecord, advice: Advice | null): void {
    this.everReached ||= draw.attempts.some((attempt) => attempt.httpStatus !== null);
    if (draw.status !== 'error') {
      this.errorsInARow = 0;
      return;
    }
    this.errorsInARow++;
    const hopeless =
      advice && (advice.action === 'halt' || !this.everReached || (advice.retryAfterMs ?? 0) > LONGEST_WAIT_MS);
    if (!hopeless && this.errorsInARow < ERRORS_IN_A_ROW) return;
    const fix = advice?.fix ?? 'Read the transcript with `keepbench show DRAW --part wire`.';
    this.halt ??= new KeepbenchError('endpoint_failed', `Stopped asking ${draw.model}: ${draw.message}`, fix);
  }
}
