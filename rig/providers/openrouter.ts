import type { Settings } from '../records/plan.js';
import type { Fields } from './fields.js';
import { chatBody, chatPath, openaiChat } from './openai-chat.js';
import type { Protocol } from './protocol.js';
import { bearer, wireRequest } from './request.js';

export const openrouter: Protocol = {
  name: 'openrouter',
  defaultBaseUrl: 'https://openrouter.ai/api/v1',
  defaultKeyEnv: 'OPENROUTER_API_KEY',

  request: (endpoint, prompt, settings) =>
    wireRequest(endpoint, settings, {
      path: (base) => chatPath(base || '/api/v1'),
      headers: bearer(endpoint),
      body: {
        ...chatBody(endpoint, prompt, settings),
        max_tokens: settings.maxTokens,
        reasoning: reasoning(settings),
        // Left alone, OpenRouter moves to another upstream when one fails, and drops the settings that it lacks.
        provider: { allow_fallbacks: false, require_parameters: true },
      },
    }),

  read: openaiChat.read,
};

/** The API takes a budget or an effort, not both. */
function reasoning({ reasoningBudget, reasoningEffort }: Settings): Fields | undefined {
  if (reasoningBudget === 0) return { effort: 'none' };
  if (reasoningBudget !== undefined) return { max_tokens: reasoningBudget };
  return reasoningEffort === undefined ? undefined : { effort: reasoningEffort };
}
