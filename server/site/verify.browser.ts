import sha from 'sha.js';
import type { DrawRecord } from '../../rig/records/draw.js';
import type { ScoreRecord } from '../../rig/records/score.js';
import { inflateBlob } from './browser/inflate-blob.js';
import type { Verifier } from './browser/verifying.js';
import { partsOfDraw, partsOfScore } from './draw/parts.js';

// WebCrypto is missing on plain HTTP, so hashing is done by sha.js.

interface Checked {
  name: string;
  hash: string;
  state: 'matches' | 'unchecked' | 'failed';
  text: string;
  bytes?: Uint8Array;
}

/** One row of the page's list, fetched from where a reader or the frame gets it. */
async function checkRow({ dataset, textContent: hash }: HTMLElement, blobs: string): Promise<Checked> {
  const { checksum: name = '', served, withdrawn, suffix = '' } = dataset;
  const found = (state: Checked['state'], text: string): Checked => ({ name, hash, state, text });
  if (withdrawn !== undefined) return found('unchecked', 'was withdrawn, so it cannot be checked');
  if (!hash) return found('failed', 'cannot be made from what is stored');
  const response = await fetch(served ?? `${blobs}/${hash}${suffix}`, { cache: 'no-store' }).catch(() => null);
  if (!response && served)
    return found('unchecked', 'was not checked: its host is down, or lets no other site read it');
  const body = response?.ok ? await response.arrayBuffer().catch(() => null) : null;
  if (!body) return found('failed', `could not be fetched (${response?.status ?? 'no answer'})`);
  const exact = suffix ? await inflateBlob(body).catch(() => null) : body;
  if (!exact) return found('failed', 'does NOT match: it is a broken gzip file');
  const bytes = new Uint8Array(exact);
  const digest = sha('sha256').update(bytes).digest('hex');
  return digest === hash
    ? { ...found('matches', 'matches'), bytes }
    : found('failed', `does NOT match: it hashes to ${digest}`);
}

/** A file can match the hash that the page prints and still not be this draw's. The records say which are. */
function holdToRecords(rows: Checked[], id: string): void {
  const fail = (name: string, text: string): void => {
    const row = rows.find((each) => each.name === name);
    if (row) Object.assign(row, { state: 'failed', text, bytes: undefined });
    else rows.push({ name, hash: '', state: 'failed', text });
  };
  const expect = (name: string, hash: string): void => {
    if (rows.some((row) => row.name === name && row.hash === hash)) return;
    fail(name, `does NOT match: the record names ${hash}, and this page does not`);
  };
  const record = <Shape>(name: string): Shape | undefined => {
    const bytes = rows.find((row) => row.name === name)?.bytes;
    return bytes && JSON.parse(new TextDecoder().decode(bytes));
  };

  expect('Draw record', id);
  const [draw, score] = [record<DrawRecord>('Draw record'), record<ScoreRecord>('Score record')];
  for (const [name, hash] of [...(draw ? partsOfDraw(draw) : []), ...(score ? partsOfScore(score) : [])]) {
    expect(name, hash);
  }
  if (score && score.draw !== id) fail('Score record', 'belongs to another draw');
  const framed = document.querySelector<HTMLElement>('[data-checksum="View"]')?.dataset.served;
  if (score && framed && !framed.endsWith(`/${score.artifact}`)) fail('View', 'is of another artifact');
}

function summaryOf(results: Checked[]): [tone: string, words: string] {
  if (results.some(({ state }) => state === 'failed')) return ['bad', 'Not verified.'];
  return results.every(({ state }) => state === 'matches') ? ['good', 'Verified.'] : ['warn', 'Verified in part.'];
}

const verifier: Verifier = {
  async verifyDraw(panel) {
    const { blobs = '', draw = '' } = panel.dataset;
    const rows = [...document.querySelectorAll<HTMLElement>('[data-checksum]')];
    const results = await Promise.all(rows.map((row) => checkRow(row, blobs)));
    try {
      holdToRecords(results, draw);
    } catch {
      results.push({ name: 'A record', hash: '', state: 'failed', text: 'cannot be read' });
    }
    const [tone, words] = summaryOf(results);
    const order = ['failed', 'unchecked', 'matches'];
    results.sort((a, b) => order.indexOf(a.state) - order.indexOf(b.state));
    const summary = Object.assign(document.createElement('b'), { textContent: words });
    const output = panel.querySelector('output');
    output?.replaceChildren(summary, ...results.map(({ name, text }) => ` ${name} ${text}.`));
    output?.setAttribute('class', `notice tone-${tone}`);
  },
};

window.keepbenchVerifier = verifier;
