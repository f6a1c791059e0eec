import { KeepbenchError } from '../records/errors.js';
import { isLoopback, parseBaseUrl } from './base-url.js';
import type { Endpoint, Protocol } from './protocol.js';
import { protocolNamed } from './protocols.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** An endpoint as the user names it. It holds the names of variables, not their values. */
export interface EndpointChoice {
  provider: string;
  model: string;
  baseUrl?: string | undefined;
  keyEnv?: string | undefined;
  /** A value may name variables, as in `Bearer ${TOKEN}`. */
  headers?: Record<string, string> | undefined;
}

const VARIABLE_NAME = /^[A-Za-z_]\w{0,63}$/;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t\x20-\x7e]*$/;

/** Throws a usage error when a key or a variable that the endpoint needs is not set. */
export function resolveEndpoint(choice: EndpointChoice, env: Environment): Endpoint {
  const protocol = protocolNamed(choice.provider);
  const url = parseBaseUrl(choice.baseUrl ?? protocol.defaultBaseUrl);
  const { headers, headerSecrets } = fillHeaders(choice.headers ?? {}, env);
  const key = choice.keyEnv === undefined ? defaultKey(protocol, url, env) : requiredVariable(choice.keyEnv, env);
  if (
    !key &&
    protocol.defaultKeyEnv &&
    isOwnHost(protocol, url) &&
    !isLoopback(url.hostname) &&
    headerSecrets.length === 0
  ) {
    throw new KeepbenchError(
      'usage',
      `${choice.provider}/${choice.model} needs a key, and ${protocol.defaultKeyEnv} is not set.`,
      `Set ${protocol.defaultKeyEnv} in the environment or in .env. For a server of your own, add --base-url.`,
    );
  }
  const baseUrl = url.href.replace(/\/$/, '');
  return { provider: protocol.name, model: choice.model, baseUrl, key, headers, headerSecrets };
}

/** Whether the choice reaches the provider's own service, however its URL was typed. */
export function isOfficial({ provider, baseUrl }: EndpointChoice): boolean {
  return baseUrl === undefined || isOwnHost(protocolNamed(provider), parseBaseUrl(baseUrl));
}

function isOwnHost(protocol: Protocol, url: URL): boolean {
  return url.origin === new URL(protocol.defaultBaseUrl).origin;
}

/** An official key never reaches a relay by accident: any other host gets only a key that the user named. */
function defaultKey(protocol: Protocol, url: URL, env: Environment): string | null {
  if (!isOwnHost(protocol, url) && !isLoopback(url.hostname)) return null;
  const name = [protocol.defaultKeyEnv, protocol.fallbackKeyEnv].find((known) => known && env[known]?.trim());
  return name ? requiredVariable(name, env) : null;
}

function requiredVariable(name: string, env: Environment): string {
  const value = Object.hasOwn(env, name) ? env[name]?.trim() : undefined;
  // People pass the key itself by mistake, so only what is plainly a name is quoted back.
  if (!VARIABLE_NAME.test(name) || (!value && name.length >= 20 && /[a-z]/.test(name))) {
    throw new KeepbenchError(
      'usage',
      'The key variable does not name a variable that is set.',
      'Give the name of a variable, not its value: set RELAY_KEY, then pass --key-env RELAY_KEY.',
    );
  }
  if (!value) {
    throw new KeepbenchError('usage', `The variable ${name} is not set.`, 'Set it in the environment or in .env.');
  }
  if (!HEADER_VALUE.test(value)) {
    throw new KeepbenchError(
      'usage',
      `The variable ${name} holds a line break or a character outside ASCII, so it cannot be sent in a header.`,
      'Copy the key again, on one line and without quotation marks.',
    );
  }
  return value;
}

function fillHeaders(
  templates: Record<string, string>,
  env: Environment,
): { headers: Record<string, string>; headerSecrets: string[] } {
  const headers: Record<string, string> = {};
  const headerSecrets: string[] = [];
  for (const [name, template] of Object.entries(templates)) {
    if (!HEADER_NAME.test(name) || !HEADER_VALUE.test(template)) {
      throw new KeepbenchError(
        'usage',
        `The header "${name.split(/[:\s]/)[0]}" holds a character that HTTP does not allow.`,
        'Write each header as `Name: value`, in ASCII and on one line.',
      );
    }
    headers[name.toLowerCase()] = template.replace(/\$\{([^}]*)\}/g, (_, variable: string) => {
      const value = requiredVariable(variable, env);
      headerSecrets.push(value);
      return value;
    });
  }
  return { headers, headerSecrets };
}
