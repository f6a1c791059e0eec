import { readFileSync } from 'node:fs';
import { packagePath } from '../package-files.js';
import type { Hash } from '../records/hash.js';
import type { FillOptions } from '../run/job.js';
import { startRun } from '../run/run.js';
import { type ChatReply, type ChatRequest, startChatServer } from '../samples/chat-server.js';
import { memoryBackend } from '../store/memory.js';
import { BLOB_PREFIX, Store } from '../store/store.js';
import { loadSuite, type Suite } from '../suite/load.js';

export function controlFile(task: string, name: string = 'good'): string {
  return readFileSync(packagePath('controls', task, `${name}.html`), 'utf8');
}

/** An answer that holds one of a task's controls. `mark` makes its file differ from every other. */
export function answerWith(task: string, name: string, mark: string | number): string {
  const file = controlFile(task, name).replace('</body>', `<!-- sample ${mark} -->\n</body>`);
  return `Here is the file.\n\n\`\`\`html\n${file}\`\`\`\n`;
}

const loaded = new Map<string, { suite: Suite; content: Buffer[] }>();

/** Reading the built-in suite costs more than a small run does, and it never changes. */
async function loadSimulations(store: Store, tasks: string[]): Promise<Suite> {
  let known = loaded.get(tasks.join());
  if (!known) {
    const own = new Store(memoryBackend());
    const suite = await loadSuite('simulations', own, tasks);
    known = { suite, content: await Promise.all((await own.names(BLOB_PREFIX)).map((hash) => own.getBlob(hash))) };
    loaded.set(tasks.join(), known);
  }
  for (const bytes of known.content) await store.putBlob(bytes);
  return structuredClone(known.suite);
}

export interface SampleRunOptions extends FillOptions {
  suite?: string;
  tasks?: string[];
  models?: string[];
  draws?: number;
  /** The good groundwater control by default. */
  reply?: (request: ChatRequest) => ChatReply | Promise<ChatReply>;
}

/** A run made by the real pipeline against a loopback endpoint: one request at a time, no retry, no browser. */
export async function sampleRun(store: Store, options: SampleRunOptions = {}): Promise<Hash> {
  const { tasks = ['groundwater'], models = ['openai/sample'], draws = 2, suite } = options;
  const server = await startChatServer(
    options.reply ?? (({ index }) => ({ answer: answerWith('groundwater', 'good', index) })),
  );
  try {
    const request = {
      suite: await (suite ? loadSuite(suite, store, tasks) : loadSimulations(store, tasks)),
      models: models.map((model) => ({ model, baseUrl: server.baseUrl })),
      draws,
    };
    return (await startRun(store, request, { browser: false, concurrency: 1, retries: 0, env: {}, ...options })).run;
  } finally {
    await server.close();
  }
}
