import {
  data,
  type Encoder,
  HIDDEN_TOKENS,
  INPUT_TOKENS,
  SERVED_MODEL as model,
  named,
  type Script,
} from './scripts.js';

function chat(reasoningField: string, extra: object): Encoder {
  const stops = { finished: 'stop', 'cut off': 'length', refused: 'content_filter' };
  const chunk = (delta: object, stop: string | null = null): string =>
    data({ model, ...extra, choices: [{ index: 0, delta, finish_reason: stop }], usage: null });
  const usage = ({ outputTokens, hidden }: Script): object => ({
    prompt_tokens: INPUT_TOKENS,
    completion_tokens: outputTokens,
    total_tokens: INPUT_TOKENS + outputTokens,
    completion_tokens_details: { reasoning_tokens: hidden ? HIDDEN_TOKENS : 0 },
  });
  return {
    stream: (script) => ({
      opening: [
        chunk({ role: 'assistant', content: null, refusal: null }),
        ...script.reasoning.map((text) => chunk({ [reasoningField]: text })),
        ...script.answer.map((content) => chunk({ content })),
      ],
      closing: [chunk({}, stops[script.ending]), data({ choices: [], usage: usage(script) }), 'data: [DONE]\n\n'],
    }),
    whole(script) {
      const message = { content: script.answer.join(''), [reasoningField]: script.reasoning.join('') };
      return { model, ...extra, choices: [{ message, finish_reason: stops[script.ending] }], usage: usage(script) };
    },
    errorBody: (code, message) => ({ error: { message, code } }),
    errorEvent: (message) => `${data({ error: { message, type: 'server_error' } })}data: [DONE]\n\n`,
  };
}

const responses: Encoder = {
  stream: (script) => ({
    opening: [
      named('response.created', { response: { model, status: 'in_progress', error: null, output: [] } }),
      ...script.reasoning.map((delta) => named('response.reasoning_summary_text.delta', { delta })),
      ...script.answer.map((delta) =>
        named(script.ending === 'refused' ? 'response.refusal.delta' : 'response.output_text.delta', { delta }),
      ),
    ],
    closing: [
      named(`response.${script.ending === 'cut off' ? 'incomplete' : 'completed'}`, {
        response: responses.whole(script),
      }),
    ],
  }),
  whole({ answer, reasoning, hidden, ending, outputTokens }) {
    const text = answer.join('');
    const summary = reasoning.length > 0 ? [{ type: 'summary_text', text: reasoning.join('') }] : [];
    const part = ending === 'refused' ? { type: 'refusal', refusal: text } : { type: 'output_text', text };
    return {
      object: 'response',
      model,
      error: null,
      status: ending === 'cut off' ? 'incomplete' : 'completed',
      incomplete_details: ending === 'cut off' ? { reason: 'max_output_tokens' } : null,
      output: [
        { type: 'reasoning', summary, encrypted_content: hidden ? 'gAAAA' : null },
        { type: 'message', content: [part] },
      ],
      usage: { input_tokens: INPUT_TOKENS, output_tokens: outputTokens },
    };
  },
  errorBody: (_, message) => ({ error: { message, type: 'server_error', code: null } }),
  errorEvent: (message) =>
    named('response.failed', { response: { status: 'failed', error: { code: 'server_error', message } } }),
};

const ANTHROPIC_STOPS = { finished: 'end_turn', 'cut off': 'max_tokens', refused: 'refusal' };

const anthropic: Encoder = {
  stream: ({ answer, reasoning, hidden, ending, outputTokens }) => ({
    opening: [
      named('message_start', {
        message: { model, content: [], stop_reason: null, usage: { input_tokens: INPUT_TOKENS, output_tokens: 1 } },
      }),
      named('ping', {}),
      ...(hidden ? [named('content_block_start', { content_block: { type: 'redacted_thinking', data: 'Em' } })] : []),
      ...reasoning.map((thinking) => named('content_block_delta', { delta: { type: 'thinking_delta', thinking } })),
      named('content_block_start', { content_block: { type: 'text', text: '' } }),
      ...answer.map((text) => named('content_block_delta', { delta: { type: 'text_delta', text } })),
      named('content_block_stop', {}),
    ],
    closing: [
      named('message_delta', {
        delta: { stop_reason: ANTHROPIC_STOPS[ending] },
        usage: { output_tokens: outputTokens },
      }),
      named('message_stop', {}),
    ],
  }),
  whole: ({ answer, reasoning, ending, outputTokens }) => ({
    type: 'message',
    model,
    content: [
      { type: 'thinking', thinking: reasoning.join('') },
      { type: 'text', text: answer.join('') },
    ],
    stop_reason: ANTHROPIC_STOPS[ending],
    usage: { input_tokens: INPUT_TOKENS, output_tokens: outputTokens },
  }),
  errorBody: (_, message) => ({ type: 'error', error: { type: 'api_error', message } }),
  errorEvent: (message) => named('error', { error: { type: 'api_error', message } }),
};

function geminiParts({ answer, reasoning }: Script): object[] {
  return [...reasoning.map((text) => ({ text, thought: true })), ...answer.map((text) => ({ text }))];
}

function geminiLast(script: Script, parts?: object[]): object {
  const finishReason = { finished: 'STOP', 'cut off': 'MAX_TOKENS', refused: 'SAFETY' }[script.ending];
  const thoughtsTokenCount = script.hidden || script.reasoning.length > 0 ? HIDDEN_TOKENS : undefined;
  const candidatesTokenCount = script.outputTokens - (thoughtsTokenCount ?? 0);
  return {
    candidates: [{ content: { role: 'model', parts }, finishReason }],
    usageMetadata: { promptTokenCount: INPUT_TOKENS, candidatesTokenCount, thoughtsTokenCount },
    modelVersion: model,
  };
}

const google: Encoder = {
  stream: (script) => ({
    opening: geminiParts(script).map((part) => data({ candidates: [{ content: { parts: [part] } }] })),
    closing: [data(geminiLast(script)).replaceAll('\n', '\r\n')],
  }),
  whole: (script) => [geminiLast(script, geminiParts(script))],
  errorBody: (code, message) => ({ error: { code, message, status: 'INTERNAL' } }),
  errorEvent: (message) => data(google.errorBody(500, message)),
};

const line = (event: object): string => `${JSON.stringify(event)}\n`;

function ollamaLast({ ending, outputTokens }: Script, message: object): object {
  const counts = { prompt_eval_count: INPUT_TOKENS, eval_count: outputTokens };
  return { model, message, done: true, done_reason: ending === 'cut off' ? 'length' : 'stop', ...counts };
}

const ollama: Encoder = {
  stream: (script) => ({
    opening: [
      ...script.reasoning.map((thinking) => line({ model, message: { content: '', thinking }, done: false })),
      ...script.answer.map((content) => line({ model, message: { content }, done: false })),
    ],
    closing: [line(ollamaLast(script, { content: '' }))],
  }),
  whole: (script) => ollamaLast(script, { content: script.answer.join(''), thinking: script.reasoning.join('') }),
  errorBody: (_, error) => ({ error }),
  errorEvent: (error) => line({ error }),
};

export const ENCODERS = {
  openai: chat('reasoning_content', { system_fingerprint: 'fp_1' }),
  'openai-responses': responses,
  anthropic,
  google,
  ollama,
  openrouter: chat('reasoning', { provider: 'Sample Upstream' }),
} satisfies Record<string, Encoder>;
