import type { DrawSummary } from '../holdings/holdings.js';
import type { Tone } from './components/prose.js';

export const OUTCOMES = {
  passed: { label: 'Passed', tone: 'good', mark: '✓' },
  failed: { label: 'Failed', tone: 'bad', mark: '✕' },
  'cut-off': { label: 'Cut off', tone: 'warn', mark: '…' },
  error: { label: 'Error', tone: 'warn', mark: '!' },
  unscored: { label: 'No verdict', tone: 'plain', mark: '?' },
} as const satisfies Record<string, { label: string; tone: Tone; mark: string }>;

export type OutcomeName = keyof typeof OUTCOMES;

/** A cut-off or an error is never shown as a failure, even where a suite counts cut-offs as wrong. */
export function outcomeOf({ status, passed }: Pick<DrawSummary, 'status' | 'passed'>): OutcomeName {
  if (status === 'invalid') return 'cut-off';
  if (status === 'error') return 'error';
  if (passed === null) return 'unscored';
  return passed ? 'passed' : 'failed';
}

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
