import type { Settings } from '../records/plan.js';
import { type Fields, fieldsOf, isFields } from './fields.js';
import type { Endpoint, WireRequest } from './protocol.js';

interface RequestParts {
  /** Turns the base URL's path, which has no trailing slash, into the route's path. */
  path(basePath: string): string;
  query?: Record<string, string>;
  headers: Record<string, string>;
  body: Fields;
}

/** The user's extra headers and body fields come last, so they can replace anything. */
export function wireRequest(endpoint: Endpoint, settings: Settings, parts: RequestParts): WireRequest {
  const url = new URL(endpoint.baseUrl);
  url.pathname = parts.path(url.pathname.replace(/\/+$/, ''));
  for (const [name, value] of Object.entries(parts.query ?? {})) url.searchParams.set(name, value);
  return {
    url: url.href,
    headers: { 'content-type': 'application/json', 'user-agent': 'keepbench', ...parts.headers, ...endpoint.headers },
    body: JSON.stringify(settings.body ? merged(parts.body, settings.body) : parts.body),
  };
}

export function bearer({ key }: Endpoint): Record<string, string> {
  return key ? { authorization: `Bearer ${key}` } : {};
}

export function chatMessages(prompt: string, { system }: Settings): Fields[] {
  const user = { role: 'user', content: prompt };
  return system ? [{ role: 'system', content: system }, user] : [user];
}

/** Objects merge at every depth, and null removes a field. */
function merged(base: Fields, extra: Fields): Fields {
  const replaced = Object.entries(extra).map(([name, value]) => [
    name,
    isFields(value) ? merged(fieldsOf(base[name]), value) : (value ?? undefined),
  ]);
  return { ...base, ...Object.fromEntries(replaced) };
}
