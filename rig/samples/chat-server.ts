import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface ChatRequest {
  /** How many requests came before it. */
  index: number;
  model: string;
  prompt: string;
  body: Record<string, unknown>;
  headers: IncomingHttpHeaders;
}

export interface ChatAnswer {
  answer: string;
  reasoning?: string;
  /** `stop` by default. */
  finish?: string;
  /** Estimated from the text by default; null sends no counts. */
  outputTokens?: number | null;
  /** Characters in each event. The whole answer by default. */
  pieceSize?: number;
}

export interface ChatRefusal {
  status: number;
  body: string;
  headers?: Record<string, string>;
}

export type ChatReply = ChatAnswer | ChatRefusal;

export interface ChatServer {
  /** For `--base-url`. */
  baseUrl: string;
  close(): Promise<void>;
}

const CHARACTERS_A_TOKEN = 4;

function eventsOf(request: ChatRequest, reply: ChatAnswer): string[] {
  const { answer, reasoning = '', finish = 'stop', pieceSize = Number.MAX_SAFE_INTEGER } = reply;
  const head = { id: `sample-${request.index}`, object: 'chat.completion.chunk', model: request.model };
  const chunk = (delta: object, reason: string | null = null): object => ({
    ...head,
    choices: [{ index: 0, delta, finish_reason: reason }],
  });
  const pieces = (field: string, whole: string): object[] =>
    Array.from({ length: Math.ceil(whole.length / pieceSize) }, (_, index) =>
      chunk({ [field]: whole.slice(index * pieceSize, (index + 1) * pieceSize) }),
    );
  const tokens = (length: number): number => Math.ceil(length / CHARACTERS_A_TOKEN);
  const { outputTokens = tokens(answer.length + reasoning.length) } = reply;
  const usage = { prompt_tokens: tokens(request.prompt.length), completion_tokens: outputTokens };
  return [
    ...pieces('reasoning_content', reasoning),
    ...pieces('content', answer),
    chunk({}, finish),
    ...(outputTokens === null ? [] : [{ ...head, choices: [], usage }]),
  ].map((event) => JSON.stringify(event));
}

function send(response: ServerResponse, request: ChatRequest, reply: ChatReply): void {
  if ('status' in reply) {
    response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers }).end(reply.body);
    return;
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of [...eventsOf(request, reply), '[DONE]']) response.write(`data: ${event}\n\n`);
  response.end();
}

/** A Chat Completions endpoint on loopback that streams whatever `reply` returns. */
export async function startChatServer(
  reply: (request: ChatRequest) => ChatReply | Promise<ChatReply>,
): Promise<ChatServer> {
  let count = 0;
  const server = createServer(async (incoming, response) => {
    try {
      const body = JSON.parse(await text(incoming));
      const request = {
        index: count++,
        model: body.model,
        prompt: body.messages.at(-1).content,
        body,
        headers: incoming.headers,
      };
      send(response, request, await reply(request));
    } catch {
      response.destroy();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
