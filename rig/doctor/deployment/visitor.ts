import { Agent, EnvHttpProxyAgent, request } from 'undici';
import { proxyApplies } from '../../providers/connect.js';
import { codeOf, KeepbenchError, messageOf } from '../../records/errors.js';

const ANSWER_MS = 30_000;
const KEPT_BYTES = 2 ** 20;

export interface Arrived {
  status: number;
  /** By lower-case name. The different values of a repeated header are joined by commas, as a browser joins them. */
  headers: Record<string, string | undefined>;
  /** The start of the body. */
  text: string;
}

export interface Asking {
  method?: 'GET' | 'HEAD' | 'OPTIONS';
  headers?: Record<string, string>;
}

export function unreachableFix(cause: string): string {
  return /cert/i.test(cause)
    ? 'Give the host a certificate for this name. To trust your own authority, set NODE_EXTRA_CA_CERTS.'
    : 'Check the address, its DNS record and that the server is up.';
}

/** One request as a reader would send it, with no credentials. A redirect is not followed. */
export async function visit(address: string, asking: Asking = {}): Promise<Arrived> {
  const url = new URL(address);
  const dispatcher = proxyApplies(url) ? new EnvHttpProxyAgent() : new Agent();
  try {
    const response = await request(url, { ...asking, dispatcher, signal: AbortSignal.timeout(ANSWER_MS) });
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response.body) {
      chunks.push(chunk);
      size += chunk.length;
      if (size >= KEPT_BYTES) break;
    }
    const joined = Object.entries(response.headers).map(([name, value]) => [
      name,
      [...new Set([value].flat())].join(', '),
    ]);
    return { status: response.statusCode, headers: Object.fromEntries(joined), text: String(Buffer.concat(chunks)) };
  } catch (error) {
    const cause = messageOf(error) || (codeOf(error) ?? 'no answer');
    throw new KeepbenchError('service_failed', `Cannot fetch ${url.href}: ${cause}.`, unreachableFix(cause));
  } finally {
    await dispatcher.destroy();
  }
}
