// A long sample answer, framed as OpenAI's Chat Completions frames one.
import { randomBytes, randomFillSync } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../package-files.js';
import { controlFile } from '../testing/sample-run.js';

/** Near to how a tokenizer cuts text and code: about four characters a token. */
const TOKEN = / ?[A-Z]?[a-z]{1,9}| ?[A-Z]{1,4}|\d{1,3}|\s+(?= \S)| ?[^\w\s]{1,3}\n*|\s+|./gsu;
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
const PADDED_TO = 16;
const EVENTS_A_WRITE = 50;

const tokenized = (text: string): string[] => text.match(TOKEN) ?? [];

function textsUnder(folder: string, ending: RegExp): string[] {
  const names = readdirSync(packagePath(folder), { recursive: true, encoding: 'utf8' }).filter((name) =>
    ending.test(name),
  );
  return names.sort().map((name) => readFileSync(packagePath(folder, name), 'utf8').replaceAll('```', ''));
}

/** This project's manual and then its physics checks: prose and code, with all their variety. */
const MUSING = tokenized(
  [...textsUnder('docs', /\.md$/), ...textsUnder('controls', /\.[jt]s$/)].join('\n').replaceAll('<', '‹'),
);

export interface Tokens {
  reasoning: string[];
  answer: string[];
}

/** Reasoning, and then an answer with a page. Each index gives another text. */
export function tokensOf(index: number, count: number): Tokens {
  const page = controlFile('groundwater').replace('</body>', `<!-- sample ${index} -->\n</body>`);
  const answer = tokenized(`A sample.\n\n\`\`\`html\n${page}\`\`\`\n`);
  const reasoning = Array.from(
    { length: count - answer.length },
    (_, at) => MUSING[(index * 997 + at) % MUSING.length] ?? '',
  );
  return { reasoning, answer };
}

/**
 * Random letters pad each event to a multiple of 16 bytes, and cannot be compressed. How many a token needs depends on
 * the length of the rest, so 16 streams in a row have ids of 16 lengths.
 */
export function* eventsOf({ reasoning, answer }: Tokens, index: number): Generator<Buffer> {
  const noise = randomBytes(EVENTS_A_WRITE * PADDED_TO);
  let used = 0;
  const letters = (count: number): string => {
    if (used + count > noise.length) {
      randomFillSync(noise);
      used = 0;
    }
    let text = '';
    while (text.length < count) text += LETTERS[(noise[used++] ?? 0) % LETTERS.length];
    return text;
  };
  const head = `{"id":"chatcmpl-${letters(21 + (index % PADDED_TO))}","object":"chat.completion.chunk","created":1766000000,"model":"sample","system_fingerprint":"fp_${letters(10)}"`;
  const event = (choices: string, usage = 'null'): string => {
    const body = `${head},"choices":[${choices}],"usage":${usage}`;
    return `data: ${body},"obfuscation":"${letters(PADDED_TO - 1 - (body.length % PADDED_TO))}"}\n\n`;
  };
  for (const [field, tokens] of [
    ['reasoning', reasoning],
    ['content', answer],
  ] as const) {
    for (let at = 0; at < tokens.length; at += EVENTS_A_WRITE) {
      const deltas = tokens.slice(at, at + EVENTS_A_WRITE).map((token) => `{"${field}":${JSON.stringify(token)}}`);
      yield Buffer.from(deltas.map((delta) => event(`{"index":0,"delta":${delta},"finish_reason":null}`)).join(''));
    }
  }
  const usage = JSON.stringify({ prompt_tokens: 500, completion_tokens: reasoning.length + answer.length });
  yield Buffer.from(`${event('{"index":0,"delta":{},"finish_reason":"stop"}')}${event('', usage)}data: [DONE]\n\n`);
}
