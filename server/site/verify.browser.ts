import sha from 'sha.js';
import type { Verifier } from './browser/verifying.js';

// WebCrypto is missing on plain HTTP, so hashing is done by sha.js.

interface Checked {
  name: string;
  state: 'matches' | 'withdrawn' | 'failed';
  text: string;
}

class Unverified extends Error {}

async function fetchChecked(blobs: string, hash: string): Promise<Uint8Array> {
  const response = await fetch(`${blobs}/${hash}`, { cache: 'no-store' }).catch(() => null);
  if (!response?.ok) throw new Unverified(`could not be fetched (${response?.status ?? 'no answer'})`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  const found = sha('sha256').update(bytes).digest('hex');
  if (found !== hash) throw new Unverified(`does NOT match: it hashes to ${found}`);
  return bytes;
}

/** The hashes come from the records, which are hashed first, and must also be the ones that the page prints. */
async function checkAll(panel: HTMLElement): Promise<Checked[]> {
  const { blobs = '', draw = '', score, withdrawn = '' } = panel.dataset;
  const results: Checked[] = [];
  const check = async (name: string, hash: string): Promise<Uint8Array | null> => {
    if (withdrawn.includes(hash)) {
      results.push({ name, state: 'withdrawn', text: 'was withdrawn, so it cannot be checked' });
      return null;
    }
    try {
      const printed = document.querySelector(`[data-checksum="${name}"]`)?.textContent;
      if (printed !== hash) throw new Unverified(`does NOT match: the record names ${hash}, and this page another`);
      const bytes = await fetchChecked(blobs, hash);
      results.push({ name, state: 'matches', text: 'matches' });
      return bytes;
    } catch (error) {
      results.push({ name, state: 'failed', text: error instanceof Unverified ? error.message : String(error) });
      return null;
    }
  };
  const record = async (name: string, hash: string): Promise<Record<string, string | null> | null> => {
    const bytes = await check(name, hash);
    return bytes && JSON.parse(new TextDecoder().decode(bytes));
  };

  const drawRecord = await record('Draw record', draw);
  const scoreRecord = score ? await record('Score record', score) : null;
  if (scoreRecord && scoreRecord.draw !== draw) {
    results.push({ name: 'Score record', state: 'failed', text: 'belongs to another draw' });
  }
  const contents = {
    Artifact: scoreRecord?.artifact,
    Prompt: drawRecord?.prompt,
    Answer: drawRecord?.answer,
    Reasoning: drawRecord?.reasoning,
  };
  for (const [name, hash] of Object.entries(contents)) if (hash) await check(name, hash);
  return results;
}

const verifier: Verifier = {
  async verifyDraw(panel) {
    const results = await checkAll(panel);
    const failed = results.some(({ state }) => state === 'failed');
    const whole = results.every(({ state }) => state === 'matches');
    const summary = document.createElement('b');
    summary.textContent = failed ? 'Not verified.' : whole ? 'Verified.' : 'Verified in part.';
    const output = panel.querySelector('output');
    output?.replaceChildren(summary, ...results.map(({ name, text }) => ` ${name} ${text}.`));
    output?.setAttribute('class', `notice tone-${failed ? 'bad' : whole ? 'good' : 'warn'}`);
  },
};

window.keepbenchVerifier = verifier;
