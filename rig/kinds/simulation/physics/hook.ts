// Drives the hook inside the artifact's page. It is given parameters and field names, never an expected value.
import type { PlannedTrial, Recording } from './plan.js';

export interface Hook {
  reset(params: unknown): void;
  step(dt: number): void;
  state(): unknown;
}

export type Instructions = Pick<PlannedTrial, 'params' | 'dt' | 'stride' | 'fields'> & { samples: number };

const METHODS = ['reset', 'step', 'state'] as const;

export function isHook(candidate: unknown): candidate is Hook {
  return METHODS.every((method) => typeof (candidate as Partial<Hook> | null | undefined)?.[method] === 'function');
}

function numberAt(state: unknown, path: string[]): number {
  const value = path.reduce((holder, key) => (holder as Record<string, unknown> | null | undefined)?.[key], state);
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  const found = typeof value === 'number' || value === undefined || value === null ? value : `a ${typeof value}`;
  throw new Error(`${path.join('.')} is ${found}, not a finite number`);
}

export function record(hook: Hook, { params, dt, stride, fields, samples }: Instructions): Recording {
  const rows: number[][] = [];
  let call = 'reset()';
  try {
    hook.reset(params);
    while (rows.length < samples) {
      call = 'step()';
      for (let done = 0; rows.length > 0 && done < stride; done++) hook.step(dt);
      call = 'state()';
      const state = hook.state();
      rows.push(fields.map((path) => numberAt(state, path)));
    }
    return { rows, fault: null };
  } catch (error) {
    return { rows, fault: `${call}: ${error instanceof Error ? error.message : String(error)}`.slice(0, 300) };
  }
}

export function instructionsFor({ params, dt, stride, fields, times }: PlannedTrial): Instructions {
  return { params, dt, stride, fields, samples: times.length };
}
