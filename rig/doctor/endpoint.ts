import { exchange } from '../providers/exchange.js';
import type { Endpoint, Reading } from '../providers/protocol.js';
import { protocolNamed } from '../providers/protocols.js';
import { tokenLimit } from '../providers/read.js';
import type { Settings } from '../records/plan.js';
import { type Diagnosis, failed, ok, warning } from './diagnosis.js';

/** The least that the Responses API accepts. */
export const TINY_LIMIT = 16;
const PROMPT = 'Write a story of 300 words about a lighthouse keeper. Begin at once.';
/** No tokenizer averages this many characters a token on prose. */
const LONGEST_TOKEN = 12;
/** Long enough for a local server to load its model. */
const SILENCE_MS = 120_000;

/** Asks for far more than the limit allows, and sees whether the endpoint stops and says so. */
export async function examineEndpoint(
  endpoint: Endpoint,
  body: Settings['body'],
  secrets: readonly string[],
): Promise<Diagnosis[]> {
  const settings = { maxTokens: TINY_LIMIT, body };
  const result = await exchange(endpoint, PROMPT, settings, { secrets, silenceMs: SILENCE_MS });
  const { outcome, served } = result.reading;
  if (outcome.status === 'error' || !result.wire || !result.httpStatus) {
    const message = outcome.status === 'error' ? outcome.message : 'No response came.';
    return [failed('answer', message, result.advice?.fix.replace('`keepbench resume`', '`keepbench doctor`') ?? '')];
  }
  // What the endpoint itself said, before the token count is used to correct it.
  const said = protocolNamed(endpoint.provider).read(result.httpStatus, result.wire);
  return [
    ok('answer', `${served.model ?? 'A model that gave no name'} answered in ${result.totalMs} ms.`),
    judgeCutOff(said, tokenLimit(settings)),
    judgeUsage(said),
  ];
}

function judgeCutOff({ outcome, stop, usage, answer, reasoning }: Reading, limit: number): Diagnosis {
  const check = 'cut-off';
  const length = answer.length + (reasoning?.length ?? 0);
  if ((usage.output ?? 0) > 2 * limit || length > LONGEST_TOKEN * limit) {
    const sent = usage.output === null ? `${length} characters` : `${usage.output} tokens`;
    return failed(
      check,
      `It ignored a limit of ${limit} tokens and sent ${sent}.`,
      'If the server knows the limit only by its other name, pass --body \'{"max_tokens": null}\' or ' +
        '\'{"max_completion_tokens": null}\'. Until the limit holds, neither does --budget.',
    );
  }
  if (outcome.reason === 'truncated') return ok(check, `It stopped at a limit of ${limit} tokens and said "${stop}".`);
  if (outcome.reason) {
    return failed(check, `The limit was not reached: the request ended as ${outcome.reason}.`, 'Try another model.');
  }
  const caught = (usage.output ?? 0) >= limit;
  return failed(
    check,
    `Under a limit of ${limit} tokens it said "${stop}", as if the answer were finished. ` +
      (caught
        ? 'Its token count shows the cut-off, but one caused by a full context would pass unseen.'
        : 'Its cut-off answers would be scored as bad ones.'),
    'Use another protocol of this server, or reach the model without the gateway that changes the stop reason.',
  );
}

function judgeUsage({ usage }: Reading): Diagnosis {
  if (usage.input !== null && usage.output !== null) {
    return ok('usage', `It counted ${usage.input} tokens in and ${usage.output} out.`);
  }
  return warning(
    'usage',
    'It does not count tokens, so reports will have no cost and a mislabelled cut-off cannot be caught.',
    'Upgrade the server, or turn on its usage reporting for streams.',
  );
}
