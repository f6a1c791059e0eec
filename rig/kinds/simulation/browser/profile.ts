import { readlinkSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { newScratchFolder } from '../../../scratch-folder.js';

const SOCKET = 'SingletonSocket';

/** Chromium keeps a socket in a temporary folder of its own, and links to it from the profile. */
function removeSocket(profile: string): void {
  const folder = dirname(readlinkSync(join(profile, SOCKET)));
  for (const name of [SOCKET, 'SingletonCookie']) rmSync(join(folder, name), { force: true });
  rmdirSync(folder);
}

/** It does not wait, so that it can be called as the process exits. */
export function removeProfile(profile: string): void {
  try {
    removeSocket(profile);
  } catch {
    // A browser that ends of its own accord has done this itself.
  }
  try {
    rmSync(profile, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // The next command tries again.
  }
}

/** Also clears away the profiles of commands that were killed. */
export function newProfile(): Promise<string> {
  return newScratchFolder('browser', removeProfile);
}
