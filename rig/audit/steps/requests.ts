import { isDeepStrictEqual } from 'node:util';
import { protocolNamed } from '../../providers/protocols.js';
import type { Reader } from '../../providers/readers.js';
import type { PlanModel } from '../../records/plan.js';

/** A custom address is private. All that a request's body can tell of it is whether it was the provider's own. */
const ELSEWHERE = 'http://elsewhere.invalid/v1';

function parsed(json: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(json) };
  } catch {
    return {};
  }
}

/** The fields in which a stored request differs from the one that the plan calls for. */
export function requestDifferences(reader: Reader, model: PlanModel, prompt: string, request: Buffer): string[] {
  const sent = parsed(request.toString());
  const [closest = []] = [protocolNamed(model.provider).defaultBaseUrl, ELSEWHERE]
    .map((baseUrl) => {
      const endpoint = { provider: model.provider, model: model.name, baseUrl, key: null, headers: {} };
      const planned = parsed(reader.request(endpoint, prompt, model.settings).body);
      return Object.keys({ ...planned, ...sent }).filter((field) => !isDeepStrictEqual(planned[field], sent[field]));
    })
    .sort((a, b) => a.length - b.length);
  return closest;
}
