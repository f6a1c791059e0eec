import type { Settings } from '../records/plan.js';
import { countOf, fieldsOf } from './fields.js';
import type { Reading } from './protocol.js';
import { protocolNamed } from './protocols.js';

/** What a response says. Pure: the same stored bytes give an auditor the reading that the run had. */
export function readResponse(provider: string, httpStatus: number, wire: Buffer, settings: Settings): Reading {
  const reading = protocolNamed(provider).read(httpStatus, wire);
  const { outcome, usage } = reading;
  if (outcome.status !== 'valid' || outcome.reason || usage.output === null) return reading;
  // Some gateways cut an answer at the limit and label it `stop`, as do the Responses routes of llama.cpp and Ollama.
  if (usage.output >= tokenLimit(settings)) return { ...reading, outcome: { status: 'invalid', reason: 'truncated' } };
  if (settings.contextWindow && usage.output + (usage.input ?? 0) >= settings.contextWindow) {
    return { ...reading, outcome: { status: 'invalid', reason: 'context_overflow' } };
  }
  return reading;
}

/** The limit that the request carried: an extra body field replaces `maxTokens`. */
export function tokenLimit({ maxTokens, body = {} }: Settings): number {
  const overrides = [
    body.max_completion_tokens,
    body.max_tokens,
    body.max_output_tokens,
    fieldsOf(body.generationConfig).maxOutputTokens,
    fieldsOf(body.options).num_predict,
  ];
  return overrides.map(countOf).find(Boolean) ?? maxTokens;
}
