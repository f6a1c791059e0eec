import { existsSync } from 'node:fs';
import { KeepbenchError } from '../records/errors.js';
import { readText } from '../user-files/text-file.js';
import { parseVerifier } from './log/note.js';

/** The verifier key that a user gave, as itself or as a file. */
export async function readVerifierKey(given: string): Promise<string> {
  const isFile = !parseVerifier(given.trim()) && existsSync(given);
  const key = (isFile ? await readText(given) : given).trim();
  if (parseVerifier(key)) return key;
  // The value is not repeated: a common slip is to give the private key.
  throw new KeepbenchError(
    'usage',
    `${isFile ? `${given} does not hold` : '--key is neither a file nor'} a verifier key.`,
    'Give the line that `keepbench publish` printed for auditors, of the form NAME+1a2b3c4d+BASE64.',
  );
}
