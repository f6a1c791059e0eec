import { codeOf, messageOf } from '../records/errors.js';
import { type Diagnosis, failed, ok } from './diagnosis.js';
import { ANSWER_MS } from './second-client.js';

const CLOSE_IT =
  'Remove the policy that lets anyone in: on MinIO, `mc anonymous set none`; on Amazon S3, Block Public Access; ' +
  'on SeaweedFS, give -s3.config a file with identities, none of them `anonymous`.';

export interface Unsigned {
  url: URL;
  method: 'GET' | 'PUT' | 'DELETE';
  body?: Buffer;
}

async function statusOf({ url, method, body }: Unsigned): Promise<number | string> {
  try {
    const options = { method, body: body && new Uint8Array(body), signal: AbortSignal.timeout(ANSWER_MS) };
    const response = await fetch(url, { ...options, redirect: 'manual' });
    await response.body?.cancel();
    return response.status;
  } catch (error) {
    return codeOf(error instanceof Error ? error.cause : error) ?? messageOf(error);
  }
}

/** Sends each request with no credentials. Only a refusal passes: a server fault proves nothing. */
export async function examineAnonymous(action: string, requests: Unsigned[]): Promise<Diagnosis> {
  const check = `anonymous ${action}`;
  const statuses = await Promise.all(requests.map(statusOf));
  const within = (status: number | string, low: number): boolean =>
    typeof status === 'number' && status >= low && status < low + 100;

  const allowed = statuses.find((status) => within(status, 200));
  if (allowed) return failed(check, `A ${action} with no credentials was allowed (HTTP ${allowed}).`, CLOSE_IT);
  const unclear = statuses.find((status) => !within(status, 400) || status === 429);
  if (unclear === undefined) return ok(check, `Refused (HTTP ${statuses[0]}).`);
  const fix = within(unclear, 300)
    ? "Set AWS_REGION to the bucket's region."
    : "Read the server's log, then try again.";
  return failed(check, `A ${action} with no credentials was neither allowed nor refused (${unclear}).`, fix);
}
