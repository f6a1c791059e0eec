import type { Outcome } from '../../records/draw.js';
import { textOf } from '../fields.js';
import type { Protocol } from '../protocol.js';
import { bearer, wireRequest } from '../request.js';
import { anthropicDialect, messagesBody } from './anthropic.js';
import { converseBody, converseDialect } from './converse.js';
import { type Frame, isEventStream, textIn, writtenFrames } from './event-stream.js';
import { type Dialect, readEvents } from './transcript.js';

/** The status that each exception inside a stream would have had outside one. Any other is the server's fault. */
const STATUSES = new Map([
  ['validationexception', 400],
  ['accessdeniedexception', 403],
  ['modeltimeoutexception', 408],
  ['throttlingexception', 429],
  ['serviceunavailableexception', 503],
]);

/** Bedrock names the kind of an error in a header, which is not kept. So its words decide. */
const REASONS: [RegExp, string][] = [
  [/too many (tokens|requests) per day/i, 'quota'],
  [/model identifier is invalid|on-demand throughput isn.t supported/i, 'not_found'],
  [/use case details have not been submitted/i, 'auth'],
  [/^HTTP 424/, 'server_error'],
];
const OVERFLOW = /input is too long/i;

const dialect: Dialect = {
  endings: { ...anthropicDialect.endings, ...converseDialect.endings },

  take(event, transcript) {
    (event.type === undefined ? converseDialect : anthropicDialect).take(event, transcript);
    if (event['amazon-bedrock-guardrailAction'] === 'INTERVENED') transcript.refused = true;
    // A fault of routing comes as a 200.
    if (event.Output) transcript.error ??= { code: 404, message: JSON.stringify(event.Output) };
  },
};

/** Claude is asked in its own format, which names the model that answered. Every other model is asked by Converse. */
export const bedrock: Protocol = {
  name: 'bedrock',
  defaultBaseUrl: 'https://bedrock-runtime.us-east-1.amazonaws.com',
  defaultKeyEnv: 'AWS_BEARER_TOKEN_BEDROCK',

  request(endpoint, prompt, settings, without = []) {
    const isClaude = /claude/i.test(endpoint.model);
    const [streamed, whole] = isClaude ? ['invoke-with-response-stream', 'invoke'] : ['converse-stream', 'converse'];
    return wireRequest(endpoint, settings, {
      path(base) {
        const [, root = base, typed] = /^(.*?)\/model\/(.+?)(\/(invoke|converse)[\w-]*)?$/.exec(base) ?? [];
        const model = typed?.replaceAll('/', '%2F').replaceAll(':', '%3A') ?? encodeURIComponent(endpoint.model);
        return `${root}/model/${model}/${without.includes('stream') ? whole : streamed}`;
      },
      headers: bearer(endpoint),
      body: isClaude
        ? {
            anthropic_version: 'bedrock-2023-05-31',
            ...messagesBody(endpoint, prompt, settings, without),
            stream: undefined,
          }
        : converseBody(endpoint, prompt, settings),
    });
  },

  read(httpStatus, wire) {
    const text = isEventStream(wire) ? asServerSentEvents(wire) : wire;
    // Refusals by IAM spell the field with a capital.
    const body = httpStatus < 300 ? text : Buffer.from(text.toString().replace('"Message":', '"message":'));
    const reading = readEvents(httpStatus, body, dialect);
    return { ...reading, outcome: closerOutcome(reading.outcome) };
  },
};

const asEvent = (json: string): string => `data: ${json}\n\n`;

function asServerSentEvents(wire: Buffer): Buffer {
  const { parts, rest, damaged } = writtenFrames(wire, (frame) => asEvent(eventOf(frame)));
  // An unreadable event at the end reads as a cut, and one before another as damage.
  const broken = damaged ? ['{', '{}'] : rest.length > 0 ? ['{'] : [];
  return Buffer.concat([...parts, Buffer.from(broken.map(asEvent).join(''))]);
}

function eventOf(frame: Frame): string {
  const { ':event-type': type, ':exception-type': exception, ':error-code': code } = frame.headers;
  const text = textIn(frame);
  if (type !== undefined) return type === 'chunk' ? text : `{${JSON.stringify(type)}:${text || '{}'}}`;
  const name = exception ?? code ?? 'an event with no type';
  const message = `${name}: ${frame.headers[':error-message'] ?? messageIn(text)}`;
  return JSON.stringify({ error: { code: STATUSES.get(name.toLowerCase()) ?? 500, message } });
}

function messageIn(json: string): string {
  try {
    return textOf(JSON.parse(json).message) ?? json;
  } catch {
    return json;
  }
}

function closerOutcome(outcome: Outcome): Outcome {
  if (outcome.status !== 'error') return outcome;
  if (outcome.reason === 'bad_request' && OVERFLOW.test(outcome.message)) {
    return { status: 'invalid', reason: 'context_overflow' };
  }
  return { ...outcome, reason: REASONS.find(([words]) => words.test(outcome.message))?.[1] ?? outcome.reason };
}
