import { CHOICE_QUESTIONS } from '../../kinds/competence/choices.js';
import { solve } from '../../kinds/competence/testing/solve.js';
import type { RunModel } from '../../run/plan.js';
import { type ChatReply, type ChatRequest, type ChatServer, startChatServer } from '../../samples/chat-server.js';
import { seededRandom } from '../../stats/random.js';
import type { Store } from '../../store/store.js';
import { type BaselineRequest, recordBaseline } from '../baseline.js';
import type { Baseline } from '../findings.js';

export interface Habits {
  /** The share of items that it gets right. It can do every kind but constrained text. */
  accuracy?: number;
  /** Multiplies its output tokens; null reports no count. */
  length?: number | null;
  /** Hosts with the same taste make the same choices. */
  taste?: string;
  hidesReasoning?: boolean;
  /** Replaces the reply, where it returns one. */
  instead?(request: ChatRequest): ChatReply | undefined | Promise<ChatReply | undefined>;
}

export interface SampleHost extends ChatServer {
  requests: ChatRequest[];
}

export const isOpenChoice = (prompt: string): boolean =>
  Object.values(CHOICE_QUESTIONS).some((question) => prompt.startsWith(question));

/**
 * An endpoint on loopback that really solves the items from their prompts. Items are fresh in every test, so it
 * spaces its mistakes evenly and keeps its lengths close together: then no verdict in a test is left to chance.
 */
export async function startSampleHost(habits: Habits = {}): Promise<SampleHost> {
  const { accuracy = 0.85, length = 1, taste = 'official', hidesReasoning = false } = habits;
  const requests: ChatRequest[] = [];
  const random = seededRandom(taste);
  let solved = 0;
  const server = await startChatServer(async (request) => {
    requests.push(request);
    const other = await habits.instead?.(request);
    if (other) return other;
    if (isOpenChoice(request.prompt)) return { answer: `Sample ${seededRandom(taste + request.prompt).int(1, 20)}` };

    const solution = solve(request.prompt);
    if (solution !== null) solved++;
    const right = solution !== null && Math.floor(solved * accuracy) > Math.floor((solved - 1) * accuracy);
    return {
      reasoning: hidesReasoning ? '' : 'Sample reasoning.',
      answer: right ? `**Answer:** ${solution}` : '?',
      outputTokens: length === null ? null : Math.round(length * random.int(2700, 3300)),
    };
  });
  return { ...server, requests };
}

/** Lends a host, and the model `openai/sample` on it, to `use`. */
export async function withSampleHost<T>(
  habits: Habits,
  use: (model: RunModel, host: SampleHost) => Promise<T>,
): Promise<T> {
  const host = await startSampleHost(habits);
  try {
    return await use({ model: 'openai/sample', baseUrl: host.baseUrl, sample: true }, host);
  } finally {
    await host.close();
  }
}

/** The smallest baseline that the real pipeline makes, of a host with the default habits. */
export function sampleBaseline(
  store: Store,
  request: Partial<BaselineRequest> = {},
  name = 'sample',
): Promise<Baseline> {
  return withSampleHost({}, (model) => {
    const small = { model: { ...model, model: `openai/${name}` }, pilotItems: 36, items: 72, choices: 3 };
    return recordBaseline(store, { ...small, ...request }, { env: {}, concurrency: 16 });
  });
}
