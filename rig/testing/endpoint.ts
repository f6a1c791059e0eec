import type { TestContext } from 'node:test';
import { type ChatReply, type ChatRequest, startChatServer } from '../samples/chat-server.js';

export interface TestEndpoint {
  baseUrl: string;
  requests: ChatRequest[];
  /** The most requests that were open at once. */
  peak: number;
}

/** A scripted Chat endpoint that records what it is asked, and closes with the test. */
export async function testEndpoint(
  test: TestContext,
  reply: (request: ChatRequest) => ChatReply | Promise<ChatReply>,
): Promise<TestEndpoint> {
  const endpoint: TestEndpoint = { baseUrl: '', requests: [], peak: 0 };
  let open = 0;
  const server = await startChatServer(async (request) => {
    endpoint.requests.push(request);
    endpoint.peak = Math.max(endpoint.peak, ++open);
    try {
      return await reply(request);
    } finally {
      open--;
    }
  });
  test.after(() => server.close());
  endpoint.baseUrl = server.baseUrl;
  return endpoint;
}

/** An HTTP error in the shape that OpenAI gives it. */
export function refusal(status: number, message: string, headers: Record<string, string> = {}): ChatReply {
  return { status, headers, body: JSON.stringify({ error: { message } }) };
}
