import type { Settings } from '../records/plan.js';
import { protocolNamed } from './protocols.js';

const SENT_SETTINGS = ['temperature', 'topP', 'reasoningEffort', 'reasoningBudget', 'system'] as const;

/** The settings that make no difference to the request, so that a plan does not seem to have used them. */
export function ignoredSettings(provider: string, model: string, settings: Settings): string[] {
  const protocol = protocolNamed(provider);
  const endpoint = { provider, model, baseUrl: protocol.defaultBaseUrl, key: null, headers: {} };
  const bodyWith = (chosen: Settings): string => protocol.request(endpoint, '', chosen).body;
  return SENT_SETTINGS.filter(
    (name) => settings[name] !== undefined && bodyWith({ ...settings, [name]: undefined }) === bodyWith(settings),
  );
}
