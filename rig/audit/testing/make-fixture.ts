// Makes a small archive from samples: `node --import tsx rig/audit/testing/make-fixture.ts FOLDER`.
// rig/audit/fixtures/format-1 came from it. That one is never made again: later versions must read it as it is.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { bundleRun } from '../../publication/bundle.js';
import { correctRun } from '../../publication/correct.js';
import { publishRescore, publishRun } from '../../publication/publish.js';
import { readPublication } from '../../publication/read-publication.js';
import { rescoreRun } from '../../run/rescore.js';
import { planRun, resumeRun } from '../../run/run.js';
import { type ChatReply, startChatServer } from '../../samples/chat-server.js';
import { openStore } from '../../store/open.js';
import { BLOB_PREFIX } from '../../store/store.js';
import { loadSuite } from '../../suite/load.js';
import { tempFolder } from '../../testing/folders.js';
import { signing, slotsOf } from './owner.js';

function page(script: string): string {
  return `<!doctype html>\n<html><body><canvas id="c"></canvas><script>\n${script}\n</script></body></html>\n`;
}

function falling(name: string): string {
  return page(`const ${name} = 9.8;
let speed = 0, y = 0;
function frame() {
  speed += ${name} / 60;
  y = (y + speed) % 150;
  c.getContext('2d').fillRect(0, y, 5, 5);
  requestAnimationFrame(frame);
}
frame();`);
}

function suiteFolder(aliases: string[]): string {
  const task = {
    id: 'falling',
    prompt: 'Write one HTML file in which a dot falls.',
    terms: [{ name: 'gravity', aliases }],
  };
  return tempFolder({
    'suite.yaml': JSON.stringify({ name: 'samples', title: 'Samples, written for the project', tasks: [task] }),
    'controls/falling/good.html': falling('gravity'),
    'controls/falling/bad.html': page('// gravity\nfunction ('),
  });
}

const fenced = (words: string, file: string): string => `A sample: ${words}\n\n\`\`\`html\n${file}\`\`\`\n`;

const REPLIES: ChatReply[] = [
  { answer: fenced('right, and naïve.', falling('gravityPull')), reasoning: 'A sample of reasoning.', pieceSize: 200 },
  { answer: fenced('right, in other words.', falling('tug')) },
  { answer: fenced('cut off.', falling('gravity')).slice(0, 120), finish: 'length' },
  { answer: fenced('to be withdrawn.', page('let still;')) },
  { status: 500, body: '{"error":{"message":"A sample failure."}}' },
  { answer: 'A sample with no file in it.' },
];

const [folder] = process.argv.slice(2);
if (!folder || existsSync(folder)) throw new Error('Name a folder that does not exist yet.');
const store = await openStore(join(folder, 'store'));
const server = await startChatServer(({ index }) => REPLIES[index] ?? { status: 400, body: '{}' });
const options = { browser: false, concurrency: 1, retries: 0, env: {} };

const models = [{ model: 'openai/sample', baseUrl: server.baseUrl, sample: true }];
const run = await planRun(store, { suite: await loadSuite(suiteFolder([]), store), models, draws: 5 }, options);
const { key } = await publishRun(store, run, { ...signing, origin: 'example.org/format-1' });
// The second round draws the failed slot again.
await resumeRun(store, run, options);
await resumeRun(store, run, options);
await server.close();
await publishRun(store, run, signing);

await rescoreRun(store, run, { browser: false, tasks: (await loadSuite(suiteFolder(['tug']), store)).tasks });
await publishRescore(store, run, { ...signing, reason: 'A sample rescore: "tug" now counts as gravity.' });
await correctRun(store, run, { ...signing, reason: 'A sample note.' });
const withdraw = (await slotsOf(store, run)).slice(3, 4).map(({ entry }) => entry.draw);
await correctRun(store, run, { ...signing, reason: 'A sample withdrawal.', withdraw });

const publication = await readPublication(store);
for (const hash of publication.withdrawn.keys()) await store.backend.remove(BLOB_PREFIX + hash);
rmSync(join(folder, 'store', 'private'), { recursive: true });
await writeFile(join(folder, 'run.tar'), bundleRun(store, publication, run));
writeFileSync(join(folder, 'verifier.key'), `${key}\n`);
