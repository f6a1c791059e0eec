import type { Hash } from '../../records/hash.js';
import type { RunModel } from '../../run/plan.js';
import { startRun } from '../../run/run.js';
import { type ChatReply, startChatServer } from '../../samples/chat-server.js';
import type { Store } from '../../store/store.js';
import { loadSuite, type Suite } from '../../suite/load.js';
import { tempFolder } from '../../testing/folders.js';

const page = (script: string): string => `<!DOCTYPE html>\n<html><body><script>${script}</script></body></html>`;
const GOOD = page(
  'let y = 0; const gravity = 9.8; function step() { y += gravity * 0.01; requestAnimationFrame(step); } step();',
);
const BAD = page('let = ;');

export interface ScriptedTask {
  id: string;
  tags?: string[];
  /** Added to the prompt. */
  wording?: string;
  terms?: string[];
}

/** The folder of a suite of tiny tasks, which the real code scorer judges. */
export function scriptedFolder(tasks: ScriptedTask[], fields: object = {}): string {
  const written = tasks.map(({ id, tags, wording = '', terms = ['gravity'] }) => ({
    id,
    tags,
    terms,
    prompt: `${id} ${wording}`,
  }));
  const controls = tasks.flatMap(({ id }) => [
    [`controls/${id}/good.html`, GOOD],
    [`controls/${id}/bad.html`, BAD],
  ]);
  const suite = JSON.stringify({ name: 'sample-tasks', ...fields, tasks: written });
  return tempFolder({ 'suite.yaml': suite, ...Object.fromEntries(controls) });
}

export function scriptedSuite(store: Store, tasks: ScriptedTask[], fields: object = {}): Promise<Suite> {
  return loadSuite(scriptedFolder(tasks, fields), store);
}

export const pass = (words = ''): ChatReply => ({ answer: `${words}\n\`\`\`html\n${GOOD}\n\`\`\`` });
export const fail = (words = ''): ChatReply => ({ answer: `${words}\n\`\`\`html\n${BAD}\n\`\`\`` });
export const CUT_OFF: ChatReply = { answer: '<!DOCTYPE html><html>', finish: 'length' };
export const SERVER_ERROR: ChatReply = { status: 500, body: '{}' };

export type Script = (asked: { task: string; repeat: number; model: string }) => ChatReply;

export interface ScriptedRun {
  draws?: number;
  models?: RunModel[];
  /** Every draw passes by default. */
  script?: Script;
}

/** A run made by the real pipeline against a loopback endpoint. */
export async function scriptedRun(store: Store, suite: Suite, run: ScriptedRun = {}): Promise<Hash> {
  const { draws = 5, models = [{ model: 'openai/sample' }], script = ({ repeat }) => pass(`Draw ${repeat}.`) } = run;
  const asked = new Map<string, number>();
  const server = await startChatServer(({ model, prompt }) => {
    const repeat = asked.get(model + prompt) ?? 0;
    asked.set(model + prompt, repeat + 1);
    return script({ task: prompt.split(/\s/)[0] ?? '', repeat, model });
  });
  try {
    const request = { suite, draws, models: models.map((model) => ({ ...model, baseUrl: server.baseUrl })) };
    return (await startRun(store, request, { browser: false, concurrency: 1, retries: 0, env: {} })).run;
  } finally {
    await server.close();
  }
}
