import { cpSync } from 'node:fs';
import { exportArchive } from '../../../server/export/export.js';
import type { Store } from '../../store/store.js';
import { tempFolder } from '../../testing/folders.js';

export async function exported(store: Store): Promise<string> {
  const folder = tempFolder();
  await exportArchive(store, folder);
  return folder;
}

export function copyOfFolder(original: string): string {
  const folder = tempFolder();
  cpSync(original, folder, { recursive: true });
  return folder;
}
