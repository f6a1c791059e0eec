import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, hostname, machine, release, version } from 'node:os';
import type { JsonObject } from '../../records/canonical.js';

function machineId(): string | null {
  try {
    return readFileSync('/etc/machine-id', 'utf8');
  } catch {
    return null;
  }
}

/** What tells this machine, and this Node, from another that shares its home folder. */
export function thisMachine(): JsonObject {
  return {
    id: machineId(),
    name: hostname(),
    system: [process.platform, release(), version(), machine()],
    processor: [cpus()[0]?.model ?? null, availableParallelism()],
    node: [process.execPath, process.version, process.arch],
  };
}
