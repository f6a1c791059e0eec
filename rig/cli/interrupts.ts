import { EXIT } from '../records/errors.js';
import { say, streams } from './output.js';

/** How long answers in flight get when nobody is there to press Ctrl-C again. Schedulers kill soon after. */
const GRACE_MS = 5000;
/** npm and the terminal both pass on one Ctrl-C. */
const ECHO_MS = 250;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface Interrupts {
  stop: AbortSignal;
  abandon: AbortSignal;
}

/** The first signal stops new requests and keeps those in flight, which are paid for. The second drops them. */
export async function withInterrupts<T>(work: (signals: Interrupts) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  const abandon = new AbortController();
  let lastAt = 0;
  const giveUp = (): void => {
    abandon.abort();
    // Everything stored is whole at every moment, so whatever is still stuck by then can be cut short.
    setTimeout(() => process.exit(EXIT.incomplete), GRACE_MS).unref();
  };
  const onSignal = (signal: NodeJS.Signals): void => {
    if (Date.now() - lastAt < ECHO_MS) return;
    lastAt = Date.now();
    if (stop.signal.aborted) {
      giveUp();
      return;
    }
    stop.abort();
    const attended = signal === 'SIGINT' && streams.err.isTTY;
    say(`Stopping. Waiting for the answers in flight${attended ? '; press Ctrl-C again to drop them' : ''}.`);
    if (!attended) setTimeout(giveUp, GRACE_MS).unref();
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    return await work({ stop: stop.signal, abandon: abandon.signal });
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
}
