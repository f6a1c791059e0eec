// The frontier suite from start to finish: the blind attempts are replayed, published, and audited on a busy machine.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { startChatServer } from '../samples/chat-server.js';
import { memoryBackend } from '../store/memory.js';
import { Store } from '../store/store.js';
import { loadSuite } from '../suite/load.js';
import { keepbench } from '../testing/command.js';
import { tempFolder } from '../testing/folders.js';
import { attemptsAt } from './frontier/pages.js';

const ATTEMPTS = 2;

const { values } = parseArgs({ options: { quick: { type: 'boolean' }, folder: { type: 'string' } } });
const cwd = values.folder ?? tempFolder();
const store = new Store(memoryBackend());
const { tasks } = await loadSuite('frontier', store, values.quick ? ['camera-lens'] : []);

const waiting = new Map<string, string[]>();
for (const { id, prompt } of tasks) waiting.set(String(await store.getBlob(prompt)), [...attemptsAt(id).values()]);
const server = await startChatServer(({ prompt }) => ({ answer: waiting.get(prompt)?.shift() ?? '', pieceSize: 2000 }));

async function timed(...args: string[]): Promise<string> {
  const started = performance.now();
  const { status, stdout, stderr } = await keepbench(args, { cwd });
  console.log(
    `keepbench ${args[0]}: exit ${status} in ${((performance.now() - started) / 1000).toFixed(0)} s\n\n${stdout}`,
  );
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

const asking = ['--model', 'openai/sample-blind', '--base-url', server.baseUrl, '--draws', String(ATTEMPTS)];
const report = await timed('run', 'frontier', ...asking, '--task', ...tasks.map(({ id }) => id)).finally(server.close);
const [, run = ''] = /^Run (\w+)/m.exec(report) ?? [];
await timed('report', run, '--per-draw');
await timed('publish', run, '--signing-key', join(cwd, 'key.pem'));
await timed('export', 'public');

// A deep audit compares every value to its last digit, so passing under load shows that the load changed none.
const load = Array.from(
  { length: Math.ceil(availableParallelism() / 2) },
  () => new Worker('for (;;);', { eval: true }),
);
await timed('audit', 'public', '--deep').finally(() => Promise.all(load.map((worker) => worker.terminate())));
