import { traitsOf } from '../kinds/kinds.js';
import type { Hash } from '../records/hash.js';
import type { TaskRecord } from '../records/plan.js';
import type { Store } from '../store/store.js';
import { type ChatAnswer, type ChatServer, startChatServer } from './chat-server.js';

export const SAMPLE_TASKS = ['groundwater', 'bouncing-balls'];

/** The frontier task whose controls are quickest. */
export const SAMPLE_FRONTIER_TASK = 'camera-lens';

type Sample = 'good' | 'wrong' | 'bad' | 'cut off';

/** The controls that stand in for these on a task with a scale. */
const ON_A_SCALE = { good: 'better', wrong: 'plain', bad: 'cheat' };

/** What each sample "model" answers, in turn, to each task. The files are the task's own controls. */
const SCRIPTS = new Map<string, Sample[]>([
  ['sample-careful', ['good', 'good', 'cut off', 'good', 'good']],
  ['sample-hasty', ['wrong', 'good', 'bad', 'good', 'wrong']],
]);

export const SAMPLE_MODELS: string[] = [...SCRIPTS.keys()];

function answerOf(sample: Sample, file: string, turn: number): ChatAnswer {
  const label = `Sample ${turn + 1}, written for keepbench. No model wrote this.`;
  const answer = `${label}\n\n\`\`\`html\n${file}\`\`\`\n\nSave it and open it in a browser.\n`;
  const reasoning = `${label} A model's reasoning would stand here, kept apart from its answer.`;
  if (sample !== 'cut off') return { answer, reasoning, pieceSize: 200 };
  return { answer: answer.slice(0, Math.floor(answer.length * 0.6)), reasoning, finish: 'length', pieceSize: 200 };
}

function controlFor(task: TaskRecord, sample: keyof typeof ON_A_SCALE): Hash | undefined {
  if (!traitsOf(task).scaleOf(task)) return task.files[`controls/${sample}.html`];
  return Object.entries(task.files).find(([name]) => name.startsWith(`controls/${ON_A_SCALE[sample]}`))?.[1];
}

/** A loopback endpoint that replays samples for these tasks, so that the whole pipeline runs with no model. */
export async function startSampleEndpoint(store: Store, tasks: TaskRecord[]): Promise<ChatServer> {
  const byPrompt = new Map<string, TaskRecord>();
  for (const task of tasks) byPrompt.set(String(await store.getBlob(task.prompt)), task);
  const turns = new Map<string, number>();

  return startChatServer(async ({ model, prompt }) => {
    const script = SCRIPTS.get(model) ?? [];
    const turn = turns.get(model + prompt) ?? 0;
    turns.set(model + prompt, turn + 1);
    const sample = script[turn % script.length];
    const task = byPrompt.get(prompt);
    const file = task && sample && controlFor(task, sample === 'cut off' ? 'good' : sample);
    if (!sample || !file) return { status: 404, body: '{"error":{"message":"There is no sample for this request."}}' };
    return answerOf(sample, String(await store.getBlob(file)), turn);
  });
}
