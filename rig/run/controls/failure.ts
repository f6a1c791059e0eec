import { KeepbenchError } from '../../records/errors.js';
import type { ControlResult } from '../../records/score.js';

const FAULTS_SHOWN = 10;

export interface TaskControls {
  task: string;
  results: ControlResult[];
}

function faultsIn({ task, results }: TaskControls): string[] {
  if (results.length === 0) return [`  ${task}: it has no controls`];
  return results
    .filter((result) => !result.ok)
    .map(({ name, measure, expected, got }) => `  ${task}, ${name} (${measure}): expected ${expected}; got ${got}`);
}

/** One that carries the controls' results, for callers that print them. */
export class ControlFailure extends KeepbenchError {
  constructor(readonly controls: TaskControls[]) {
    const faults = controls.flatMap(faultsIn);
    const more = faults.length > FAULTS_SHOWN ? [`  and ${faults.length - FAULTS_SHOWN} more`] : [];
    super(
      'control_failed',
      ['A control misbehaved, so nothing was measured.', ...faults.slice(0, FAULTS_SHOWN), ...more].join('\n'),
      'Fix the control or the task until `keepbench controls SUITE` passes.',
    );
  }
}

/** A control whose pass was remembered, and which fails when it is run. */
export class LapsedControl extends KeepbenchError {
  constructor(controls: TaskControls) {
    super(
      'control_failed',
      ['A control that passed earlier now misbehaves, so scoring has stopped.', ...faultsIn(controls)].join('\n'),
      'Mend the browser until `keepbench controls SUITE` passes. A run keeps its answers, and `keepbench resume` scores them.',
    );
  }
}
