import { KeepbenchError } from '../records/errors.js';
import { COMPETENCE_TRAITS } from './competence/traits.js';
import type { Kind } from './kind.js';
import { SIMULATION_TRAITS } from './simulation/traits.js';
import { PLAIN_TRAITS, type Traits } from './traits.js';

const KINDS = new Map<string, Traits & { load(): Promise<Kind> }>([
  ['simulation', { ...SIMULATION_TRAITS, load: async () => (await import('./simulation/kind.js')).simulation }],
  ['repo', { ...PLAIN_TRAITS, artifact: 'diff', load: async () => (await import('./repo/kind.js')).repo }],
  ['competence', { ...COMPETENCE_TRAITS, load: async () => (await import('./competence/kind.js')).competence }],
]);

export const KIND_NAMES: string[] = [...KINDS.keys()];

/** The traits of a plan's or a task's kind. A kind from a later release is shown plainly. */
export function traitsOf({ kind }: { kind: string }): Traits {
  return KINDS.get(kind) ?? PLAIN_TRAITS;
}

export async function loadKind(name: string): Promise<Kind> {
  const kind = KINDS.get(name);
  if (kind) return kind.load();
  throw new KeepbenchError(
    'bad_input',
    `There is no kind of task named "${name}".`,
    `Use one of ${KIND_NAMES.join(', ')}, or upgrade keepbench.`,
  );
}
