import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

function xdgFolder(variable: string, ...fallback: string[]): string {
  const given = process.env[variable] ?? '';
  return join(isAbsolute(given) ? given : join(homedir(), ...fallback), 'keepbench');
}

export function defaultSigningKeyFile(): string {
  return process.env.KEEPBENCH_SIGNING_KEY || join(xdgFolder('XDG_CONFIG_HOME', '.config'), 'signing-key.pem');
}

/** Where an auditor's machine remembers the archives that it has seen. */
export function defaultMemoryFolder(): string {
  return process.env.KEEPBENCH_AUDIT_MEMORY || join(xdgFolder('XDG_STATE_HOME', '.local', 'state'), 'archives');
}
