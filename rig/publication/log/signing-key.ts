import { createPrivateKey, generateKeyPairSync, type KeyObject, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { codeOf, KeepbenchError, messageOf } from '../../records/errors.js';
import type { Store } from '../../store/store.js';
import { readText } from '../../user-files/text-file.js';
import { xdgFolder } from '../../user-files/xdg-folder.js';
import { type Verifier, verifierOf } from './note.js';

const NAME_THE_KEY = 'Name the file with --signing-key or KEEPBENCH_SIGNING_KEY.';

export interface SigningKey {
  privateKey: KeyObject;
  /** This call made the key. */
  created: boolean;
}

/** The private key of the log that `verifier` signs. A store with no log yet takes any key, and makes one if need be. */
export async function openSigningKey(file: string, store: Store, verifier: Verifier | null): Promise<SigningKey> {
  if (resolve(file).startsWith(resolve(store.backend.location) + sep)) {
    throw new KeepbenchError(
      'usage',
      `The signing key ${file} would be inside the store, where copies and backups would spread it.`,
      `Keep it in another folder. ${NAME_THE_KEY}`,
    );
  }
  if (verifier && !existsSync(file)) {
    throw new KeepbenchError(
      'bad_input',
      `This archive is signed by ${verifier.text}, and there is no signing key at ${file}.`,
      `Bring the key from the machine that first published. ${NAME_THE_KEY}`,
    );
  }
  const created = !existsSync(file) && (await createKeyFile(file));
  const privateKey = parseKey(await readText(file), file);
  if (verifier && verifierOf(verifier.name, privateKey).text !== verifier.text) {
    throw new KeepbenchError(
      'bad_input',
      `This archive is signed by ${verifier.text}, and ${file} holds another key.`,
      `Use the key that first published. ${NAME_THE_KEY}`,
    );
  }
  return { privateKey, created };
}

/** False when another process made the file first. A link never replaces a file, and shows no half-written one. */
async function createKeyFile(file: string): Promise<boolean> {
  const pem = generateKeyPairSync('ed25519').privateKey.export({ format: 'pem', type: 'pkcs8' });
  const draft = `${file}.${randomUUID()}`;
  try {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await writeFile(draft, pem, { mode: 0o600, flush: true });
    await link(draft, file).finally(() => rm(draft));
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST' && existsSync(file)) return false;
    throw new KeepbenchError('bad_input', `Cannot write a signing key to ${file}: ${messageOf(error)}.`, NAME_THE_KEY);
  }
}

function parseKey(pem: string, file: string): KeyObject {
  try {
    const key = createPrivateKey(pem.trim());
    if (key.asymmetricKeyType === 'ed25519') return key;
  } catch {
    // OpenSSL's own words for this help nobody.
  }
  throw new KeepbenchError(
    'bad_input',
    `${file} is not an Ed25519 private key in PEM form with no passphrase.`,
    'Restore it from your backup. For a new archive, `openssl genpkey -algorithm ed25519` makes one.',
  );
}

export function defaultSigningKeyFile(): string {
  return process.env.KEEPBENCH_SIGNING_KEY || join(xdgFolder('XDG_CONFIG_HOME'), 'signing-key.pem');
}
