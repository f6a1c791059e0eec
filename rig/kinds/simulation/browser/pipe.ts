import type { Readable, Writable } from 'node:stream';
import type { ConnectOverCDPTransport } from 'playwright-core';

/** The DevTools protocol on a pair of pipes, where a null byte ends each message. No port is opened. */
export function pipeTransport(requests: Writable, answers: Readable): ConnectOverCDPTransport {
  let isClosed = false;
  let begun = '';
  const transport: ConnectOverCDPTransport = {
    send(message) {
      // The browser may have ended before anyone was listening.
      if (isClosed) setImmediate(() => transport.onclose?.());
      else requests.write(`${JSON.stringify(message)}\0`);
    },
    close() {
      requests.destroy();
      answers.destroy();
    },
  };
  answers.setEncoding('utf8').on('data', (text: string) => {
    const [first = '', ...others] = text.split('\0');
    const messages = [begun + first, ...others];
    begun = messages.pop() ?? '';
    // Each gets a turn of its own, so that whoever awaits one acts on it before the next arrives.
    for (const message of messages) setImmediate(() => transport.onmessage?.(JSON.parse(message)));
  });
  answers.on('close', () => {
    isClosed = true;
    setImmediate(() => transport.onclose?.());
  });
  for (const pipe of [requests, answers]) pipe.on('error', transport.close);
  return transport;
}
