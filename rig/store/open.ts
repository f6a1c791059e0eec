import { homedir } from 'node:os';
import { KeepbenchError } from '../records/errors.js';
import { folderBackend } from './folder.js';
import { Store } from './store.js';

export const DEFAULT_STORE = '.keepbench';

/** Opens a folder or `s3://bucket/prefix`. Nothing is created until something is written. */
export async function openStore(location?: string, env: NodeJS.ProcessEnv = process.env): Promise<Store> {
  const where = location || env.KEEPBENCH_STORE || DEFAULT_STORE;
  if (/^s3:\/\//i.test(where)) {
    const { s3Backend } = await import('./s3.js');
    return new Store(await s3Backend(where, env));
  }
  if (/^[a-z][a-z0-9+.-]+:\/\//i.test(where)) {
    throw new KeepbenchError(
      'usage',
      `A store cannot be a ${where.split(':')[0]}:// address.`,
      'Give a folder or s3://bucket/prefix. The address of an S3 server goes in AWS_ENDPOINT_URL.',
    );
  }
  // No shell expands the tilde of `--store=~/x`, or of a line in `.env`.
  return new Store(folderBackend(where.replace(/^~(?=\/)/, homedir())));
}
