import { exchange } from '../providers/exchange.js';
import type { Endpoint, Exchange, Omission, Reading } from '../providers/protocol.js';
import { protocolNamed } from '../providers/protocols.js';
import { tokenLimit } from '../providers/token-limit.js';
import { omissionFor } from '../providers/v2/failures.js';
import { tokensUnder } from '../providers/v2/read.js';
import type { Settings } from '../records/plan.js';
import { exactBytes } from '../store/blob-forms.js';
import { type Diagnosis, failed, ok, warning } from './diagnosis.js';

/** The least that the Responses API accepts. */
export const TINY_LIMIT = 16;
const SHORT_PROMPT = 'Reply with the one word: ready';
const LONG_PROMPT = 'Write a story of 300 words about a lighthouse keeper. Begin at once.';
const LIMIT_FIELD = /^(max_(completion_|output_)?tokens|maxOutputTokens|num_predict)$/;
/** No tokenizer averages this many characters a token on prose. */
const LONGEST_TOKEN = 12;
/** Long enough for a local server to load its model. */
const SILENCE_MS = 120_000;

/** Sends the run's own settings, and then asks for far more than a tiny limit allows, to see it stop and say so. */
export async function examineEndpoint(
  endpoint: Endpoint,
  settings: Settings,
  secrets: readonly string[],
): Promise<Diagnosis[]> {
  const without: Omission[] = [];
  async function ask(prompt: string, chosen: Settings): Promise<Exchange> {
    const result = await exchange(endpoint, prompt, chosen, { secrets, silenceMs: SILENCE_MS, without });
    const omission = omissionFor(result.reading.outcome.reason ?? '');
    if (!omission || without.includes(omission)) return result;
    without.push(omission);
    return ask(prompt, chosen);
  }

  const real = await ask(SHORT_PROMPT, settings);
  const { outcome, served } = real.reading;
  if (outcome.status === 'error') return [failureOf('answer', real)];
  if (outcome.reason === 'context_overflow') {
    return [failed('answer', 'A prompt of one line overflowed its context.', 'Lower --max-tokens.')];
  }
  const limit = `a limit of ${tokenLimit(settings)} tokens`;
  const answered = [
    ok(
      'answer',
      `${served.model ?? 'A model that gave no name'} took the settings, with ${limit}, and answered in ${real.totalMs} ms.`,
    ),
    ...without.map((omission) =>
      warning('request', `It refused the request's \`${omission}\`.`, 'Nothing: a run goes on without it.'),
    ),
  ];

  const tiny = await ask(LONG_PROMPT, underTinyLimit(settings));
  const wire = tiny.wire && (await exactBytes(tiny.wire));
  if (tiny.reading.outcome.status === 'error' || !wire || !tiny.httpStatus) {
    return [...answered, failureOf('cut-off', tiny)];
  }
  // What the endpoint itself said, before the token count is used to correct it.
  const said = protocolNamed(endpoint.provider).read(tiny.httpStatus, wire);
  return [...answered, judgeCutOff(said), ...judgeReasoning(said, endpoint), judgeUsage(said)];
}

/** No reasoning budget fits under it, and a limit among the extra fields gives way to it. */
function underTinyLimit({ body, reasoningBudget, reasoningEffort, ...rest }: Settings): Settings {
  const shrunk = (name: string, value: unknown): unknown => {
    if (value === null) return value;
    return LIMIT_FIELD.test(name) ? TINY_LIMIT : name === 'thinking' ? undefined : value;
  };
  return {
    ...rest,
    ...(reasoningBudget === 0 && { reasoningBudget }),
    ...(reasoningEffort === 'none' && { reasoningEffort }),
    maxTokens: TINY_LIMIT,
    body: body && JSON.parse(JSON.stringify(body, shrunk)),
  };
}

function failureOf(check: string, { reading: { outcome }, advice }: Exchange): Diagnosis {
  const message = outcome.status === 'error' ? outcome.message : 'No response came.';
  return failed(check, message, advice?.fix.replace('`keepbench resume`', '`keepbench doctor`') ?? '');
}

function judgeReasoning(said: Reading, { profile }: Endpoint): Diagnosis[] {
  const { output, reasoning } = said.usage;
  if (profile?.limitOmitsReasoning || !reasoning || (output ?? 0) <= 2 * TINY_LIMIT) return [];
  const detail = `It reasoned for ${reasoning} tokens under a limit of ${TINY_LIMIT}, so its limit leaves reasoning out.`;
  const fix = 'For --budget to hold, give --profile \'{"limitOmitsReasoning": true, "context": TOKENS}\'.';
  return [warning('reasoning', detail, fix)];
}

function judgeCutOff(said: Reading): Diagnosis {
  const { outcome, stop, usage, answer, reasoning } = said;
  const [check, limit] = ['cut-off', TINY_LIMIT];
  const tokens = tokensUnder(limit, said);
  const length = answer.length + (tokens === (usage.output ?? 0) ? (reasoning?.length ?? 0) : 0);
  if (tokens > 2 * limit || length > LONGEST_TOKEN * limit) {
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
  const caught = tokens >= limit;
  if (caught && stop === null) {
    const detail = 'It gives no stop reason. Its token count shows a cut-off, but not one caused by a full context.';
    return warning(check, detail, 'Give its context as --context-window, so that those are caught too.');
  }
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
