import { proxyApplies, type ResponseHeaders } from './connect.js';
import type { FailureReason } from './failures.js';
import type { Advice, Endpoint } from './protocol.js';

interface Rule {
  action: Advice['action'];
  fix(endpoint: Endpoint): string;
}

const LATER = 'Run `keepbench resume` later.';

const RULES: Record<FailureReason, Rule> = {
  auth: { action: 'halt', fix: keyFix },
  quota: { action: 'halt', fix: () => 'Add credit or raise the quota, then run `keepbench resume`.' },
  not_found: {
    action: 'halt',
    fix: ({ model, baseUrl }) => `Check that ${baseUrl} is the API's base URL and that it serves "${model}".`,
  },
  redirected: {
    action: 'halt',
    fix: () => 'Redirects are not followed, as they could carry a key elsewhere. Give the final address as --base-url.',
  },
  unknown_host: { action: 'halt', fix: ({ baseUrl }) => `Check the host name in ${baseUrl}.${proxyHint(baseUrl)}` },
  tls: {
    action: 'halt',
    fix: ({ baseUrl }) => `Check that ${baseUrl} speaks HTTPS. For a private authority, set NODE_EXTRA_CA_CERTS.`,
  },
  bad_request: {
    action: 'give_up',
    fix: () => "Check the model's name and settings. --max-tokens must fit the model's context.",
  },
  unknown_stop: { action: 'give_up', fix: () => 'Read the response with `keepbench show DRAW --part wire`.' },
  response_too_large: { action: 'give_up', fix: () => 'Run `keepbench doctor` to see whether the token limit holds.' },
  secret_in_response: { action: 'give_up', fix: () => 'Find out how the endpoint learned the secret, and change it.' },
  rate_limited: { action: 'retry', fix: () => 'Lower --concurrency, then run `keepbench resume`.' },
  overloaded: { action: 'retry', fix: () => LATER },
  server_error: { action: 'retry', fix: () => LATER },
  timeout: { action: 'retry', fix: ({ baseUrl }) => `Check that ${baseUrl} is answering. ${LATER}` },
  incomplete_stream: { action: 'retry', fix: () => `Check the time limits of any gateway on the way. ${LATER}` },
  bad_response: {
    action: 'retry',
    fix: ({ provider, baseUrl }) => `Check that ${baseUrl} is the base URL of an API that speaks "${provider}".`,
  },
  connection: {
    action: 'retry',
    fix: ({ baseUrl }) => `Check that a server is running at ${baseUrl}.${proxyHint(baseUrl)}`,
  },
};

export function adviceFor(reason: string, endpoint: Endpoint, headers: ResponseHeaders, wire: Buffer | null): Advice {
  // A registered protocol may give reasons of its own.
  const rule = Object.hasOwn(RULES, reason) ? RULES[reason as FailureReason] : RULES.server_error;
  return {
    action: rule.action,
    throttled: reason === 'rate_limited' || reason === 'overloaded',
    retryAfterMs: retryAfterMs(headers, wire),
    fix: rule.fix(endpoint),
  };
}

function proxyHint(baseUrl: string): string {
  return proxyApplies(new URL(baseUrl)) ? ' Check the proxy in HTTPS_PROXY or HTTP_PROXY too.' : '';
}

function keyFix({ key, baseUrl, model }: Endpoint): string {
  return key
    ? `Check that the key is current, is meant for ${baseUrl} and may use "${model}".`
    : "No key was sent. Name its variable with --key-env NAME; a provider's default key goes only to its own host.";
}

function retryAfterMs(headers: ResponseHeaders, wire: Buffer | null): number | null {
  const after = String(headers['retry-after'] ?? '').trim();
  // Gemini gives the delay in the body.
  const inBody = wire?.toString('latin1', 0, 65_536).match(/"retryDelay"\s*:\s*"([\d.]+)s"/)?.[1];
  const candidates = [
    Number(headers['retry-after-ms']),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
    Number(inBody) * 1000,
  ];
  const delay = candidates.find(Number.isFinite);
  return delay === undefined ? null : Math.max(0, Math.ceil(delay));
}
