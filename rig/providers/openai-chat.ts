import type { Settings } from '../records/plan.js';
import { errorIn } from './failures.js';
import { countOf, type Fields, fieldsOf, isFields, listOf, sumOf, textOf } from './fields.js';
import type { Endpoint, Protocol } from './protocol.js';
import { bearer, chatMessages, wireRequest } from './request.js';
import { type Dialect, readEvents, type Transcript } from './transcript.js';

const ROUTE = '/chat/completions';
const OPENAI_HOST = /^https:\/\/[^/]*\b(api\.openai\.com|\.azure\.com)(\/|$)/;
const OPENAI_REASONING_MODEL = /^(o\d|gpt-([5-9]|\d\d)(?!\d|-turbo))/;

/** Compatible servers pass their engines' and their upstreams' words through, hence the synonyms. */
export const chatDialect: Dialect = {
  endings: {
    stop: 'finished',
    eos: 'finished',
    eos_token: 'finished',
    end_turn: 'finished',
    stop_sequence: 'finished',
    tool_calls: 'finished',
    function_call: 'finished',
    length: 'truncated',
    max_tokens: 'truncated',
    max_output_tokens: 'truncated',
    model_length: 'context_overflow',
    model_context_window_exceeded: 'context_overflow',
    content_filter: 'refused',
    refusal: 'refused',
    safety: 'refused',
    sensitive: 'refused',
    repetition: 'repetition',
    abort: 'failed',
    error: 'failed',
    network_error: 'failed',
    insufficient_system_resource: 'failed',
  },

  take(event, transcript) {
    transcript.noteServed('model', event.model);
    transcript.noteServed('fingerprint', event.system_fingerprint);
    transcript.noteServed('upstream', event.provider);
    if (isFields(event.usage)) takeUsage(event.usage, transcript);
    const choice = listOf(event.choices).find(({ index }) => !index);
    if (!choice) return;
    transcript.error ??= errorIn(choice);
    // Some servers repeat the whole message in their last chunk.
    const message = choice.delta ?? (transcript.answer === '' ? choice.message : undefined);
    takeMessage(fieldsOf(message), transcript);
    takeStop(choice.finish_reason, transcript);
    if (endingOf(choice.native_finish_reason) === 'cut off') takeStop(choice.native_finish_reason, transcript);
  },
};

export const openaiChat: Protocol = {
  name: 'openai',
  defaultBaseUrl: 'https://api.openai.com/v1',
  defaultKeyEnv: 'OPENAI_API_KEY',

  request: (endpoint, prompt, settings) =>
    wireRequest(endpoint, settings, {
      path: (base) => chatPath(base || '/v1'),
      headers: bearer(endpoint),
      body: {
        ...chatBody(endpoint, prompt, settings),
        [limitField(endpoint, settings)]: settings.maxTokens,
        reasoning_effort: settings.reasoningEffort,
      },
    }),

  read: (httpStatus, wire) => readEvents(httpStatus, wire, chatDialect),
};

export function chatPath(base: string): string {
  return base.endsWith(ROUTE) ? base : base + ROUTE;
}

export function chatBody(endpoint: Endpoint, prompt: string, settings: Settings): Fields {
  return {
    model: endpoint.model,
    messages: chatMessages(prompt, settings),
    stream: true,
    stream_options: { include_usage: true },
    temperature: settings.temperature,
    top_p: settings.topP,
  };
}

/** OpenAI's reasoning models refuse `max_tokens`, many other servers ignore the newer name, and OpenAI refuses both. */
function limitField({ baseUrl, model }: Endpoint, { body = {} }: Settings): string {
  if (body.max_tokens === null || body.max_completion_tokens) return 'max_completion_tokens';
  if (body.max_completion_tokens === null || body.max_tokens) return 'max_tokens';
  return OPENAI_HOST.test(baseUrl) || OPENAI_REASONING_MODEL.test(model) ? 'max_completion_tokens' : 'max_tokens';
}

function endingOf(stop: unknown): 'cut off' | 'failed' | 'other' {
  const ending = chatDialect.endings[textOf(stop)?.toLowerCase() ?? ''];
  if (ending === 'truncated' || ending === 'context_overflow') return 'cut off';
  return ending === 'failed' ? 'failed' : 'other';
}

/** A gateway's closing `stop` does not undo an earlier `length` or `error`. */
function takeStop(stop: unknown, transcript: Transcript): void {
  if (textOf(stop) && endingOf(transcript.stop) === 'other') transcript.stop = textOf(stop);
}

function takeMessage(message: Fields, transcript: Transcript): void {
  transcript.addAnswer(message.content);
  for (const part of listOf(message.content)) {
    if (part.type === 'text') transcript.addAnswer(part.text);
    for (const thought of listOf(part.thinking)) transcript.addReasoning(thought.text, 'full');
  }
  transcript.addRefusal(message.refusal);

  // Servers send one text under several of these names at once.
  const details = listOf(message.reasoning_details);
  const detailed = details.map((detail) => textOf(detail.text) ?? textOf(detail.summary) ?? '').join('');
  const kind = details.some(({ type }) => type === 'reasoning.summary') ? 'summary' : 'full';
  transcript.addReasoning(textOf(message.reasoning_content) ?? textOf(message.reasoning) ?? detailed, kind);
  if (details.some(({ type }) => type === 'reasoning.encrypted')) transcript.noteHiddenReasoning();
}

function takeUsage(usage: Fields, transcript: Transcript): void {
  const input = countOf(usage.prompt_tokens);
  const output = countOf(usage.completion_tokens);
  const reasoning = countOf(fieldsOf(usage.completion_tokens_details).reasoning_tokens ?? usage.reasoning_tokens);
  // Some servers leave reasoning out of `completion_tokens`, which shows in the total.
  const countedApart = usage.total_tokens === sumOf(input, output, reasoning);
  transcript.noteUsage(input, countedApart ? sumOf(output, reasoning) : output, reasoning);
}
