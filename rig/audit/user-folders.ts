import { join } from 'node:path';
import { xdgFolder } from '../user-files/xdg-folder.js';

export function defaultSigningKeyFile(): string {
  return process.env.KEEPBENCH_SIGNING_KEY || join(xdgFolder('XDG_CONFIG_HOME'), 'signing-key.pem');
}

/** Where an auditor's machine remembers the archives that it has seen. */
export function defaultMemoryFolder(): string {
  return process.env.KEEPBENCH_AUDIT_MEMORY || join(xdgFolder('XDG_STATE_HOME'), 'archives');
}
