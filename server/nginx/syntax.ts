import { KeepbenchError } from '../../rig/records/errors.js';

export type HeaderSet = Readonly<Record<string, string>>;

/** Lines of a config file, nested as they were put together. An empty string is a blank line. */
export type Lines = (string | Lines)[];

function flatten(lines: Lines): string[] {
  return lines.flatMap((line) => (typeof line === 'string' ? line : flatten(line)));
}

export function block(head: string, ...body: Lines): Lines {
  return [`${head} {`, flatten(body).map((line) => line && `    ${line}`), '}'];
}

export function fileText(lines: Lines): string {
  return `${flatten(lines).join('\n')}\n`;
}

export function quoted(text: string): string {
  // nginx has no escape for a dollar sign, which starts a variable.
  if (/[$\p{Cc}]/u.test(text)) {
    const message = `nginx cannot take ${JSON.stringify(text)}: it has a dollar sign or a control character.`;
    throw new KeepbenchError('usage', message, 'Use a path without one.');
  }
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

/** Without `always`, nginx leaves a header off every error. */
export function addHeaders(headers: HeaderSet): Lines {
  return Object.entries(headers).map(([name, value]) => `add_header ${name} ${quoted(value)} always;`);
}
