import type { OutcomeName } from '../../rig/boards/outcome.js';
import type { Tone } from './components/prose.js';

export const OUTCOME_TONES: Record<OutcomeName, Tone> = {
  passed: 'good',
  failed: 'bad',
  'cut-off': 'warn',
  error: 'warn',
  unscored: 'plain',
};

export const STATE_LABELS = {
  not_measured: 'not measured',
  not_applicable: 'does not apply',
  check_failed: 'check failed',
} as const;

export function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** Such as "code, live and physics". */
export function listed(names: readonly string[]): string {
  return names.length < 2 ? names.join('') : `${names.slice(0, -1).join(', ')} and ${names.at(-1)}`;
}
