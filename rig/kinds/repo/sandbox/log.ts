import { stripVTControlCharacters } from 'node:util';

/** Bytes kept from each end of a log. */
export const LOG_END_BYTES = 2 * 1024 * 1024;

const SECRET_NAME = /(^|_)(API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASS|AUTH|CREDENTIALS?)(_|$)/i;
const SHORTEST_SECRET = 12;
/** A value that the user granted is taken for a secret at this length, whatever its name. */
const SHORTEST_UNNAMED_SECRET = 20;
const LINE_CHARACTERS = 300;

/** Collects output of any length in bounded memory. */
export class BoundedLog {
  private readonly head: Buffer[] = [];
  private readonly tail: Buffer[] = [];
  private headBytes = 0;
  private tailBytes = 0;
  private dropped = 0;

  add(chunk: Buffer): void {
    if (this.headBytes < LOG_END_BYTES) {
      this.head.push(chunk);
      this.headBytes += chunk.length;
      return;
    }
    this.tail.push(chunk);
    this.tailBytes += chunk.length;
    while (this.tailBytes > LOG_END_BYTES) {
      const length = this.tail.shift()?.length ?? 0;
      this.tailBytes -= length;
      this.dropped += length;
    }
  }

  bytes(): Buffer {
    const [head, tail] = [Buffer.concat(this.head), Buffer.concat(this.tail)];
    if (this.dropped === 0) return Buffer.concat([head, tail]);
    // Cut at line ends, since half of a secret would not be recognised.
    const [start, end] = [
      head.subarray(0, head.lastIndexOf('\n') + 1),
      tail.subarray(tail.indexOf('\n') + 1 || tail.length),
    ];
    const leftOut = this.dropped + head.length + tail.length - start.length - end.length;
    return Buffer.concat([start, Buffer.from(`[${leftOut} bytes left out]\n`), end]);
  }
}

/** Replaces the secrets in this process's environment: those named like one, and long values that jobs are granted. */
export function withoutSecrets(bytes: Buffer): Buffer {
  const granted = `${process.env.KEEPBENCH_AGENT_ENV},${process.env.KEEPBENCH_INSTALL_ENV}`.split(/[\s,:]+/);
  const secrets = Object.entries(process.env).flatMap(([name, value = '']) => {
    const password = value.match(/^\w+:\/\/[^:@/]*:([^@]{6,})@/)?.[1];
    if (password) return [password];
    if (/^(\/|\w+:\/\/)/.test(value)) return [];
    if (SECRET_NAME.test(name)) return value.length >= SHORTEST_SECRET ? [value] : [];
    return granted.includes(name) && value.length >= SHORTEST_UNNAMED_SECRET ? [value] : [];
  });
  const present = secrets.filter((secret) => bytes.includes(secret)).sort((a, b) => b.length - a.length);
  const replace = (text: string, secret: string): string =>
    text.replaceAll(Buffer.from(secret).toString('latin1'), '[REDACTED]');
  return present.length === 0 ? bytes : Buffer.from(present.reduce(replace, bytes.toString('latin1')), 'latin1');
}

/** The lines that hold anything, without colours. */
export function linesOf(log: Buffer): string[] {
  const lines = String(log).split(/[\r\n]+/);
  return lines.map((line) => stripVTControlCharacters(line.slice(0, LINE_CHARACTERS)).trim()).filter(Boolean);
}

/** The lines most likely to say what went wrong. */
export function tellingLines(log: Buffer, count: number): string[] {
  const lines = linesOf(log);
  const telling = lines.filter((line) =>
    /^(not ok|FAIL|✖|×|\d+\) )|^(\w*Error|error)\b|: error |not found$/.test(line),
  );
  return telling.length > 0 ? telling.slice(0, count) : lines.slice(-count);
}
