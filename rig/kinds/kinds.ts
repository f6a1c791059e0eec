import { KeepbenchError } from '../records/errors.js';
import type { Kind } from './kind.js';

const KINDS = new Map<string, () => Promise<Kind>>([
  ['simulation', async () => (await import('./simulation/kind.js')).simulation],
  ['repo', async () => (await import('./repo/kind.js')).repo],
  ['competence', async () => (await import('./competence/kind.js')).competence],
]);

export const KIND_NAMES: string[] = [...KINDS.keys()];

export async function loadKind(name: string): Promise<Kind> {
  const load = KINDS.get(name);
  if (load) return load();
  throw new KeepbenchError(
    'bad_input',
    `There is no kind of task named "${name}".`,
    `Use one of ${KIND_NAMES.join(', ')}, or upgrade keepbench.`,
  );
}
