import { type CheckOutcome, type CheckRequest, checkEndpoint } from '../../../rig/check/check.js';
import type { Environment } from '../../../rig/providers/endpoint.js';
import { knownSecrets, redactText } from '../../../rig/providers/secrets.js';
import { KeepbenchError, messageOf } from '../../../rig/records/errors.js';
import type { Hash } from '../../../rig/records/hash.js';
import type { RunEvent } from '../../../rig/run/events.js';
import type { Store } from '../../../rig/store/store.js';

/** The run records this name and not the key. Set it to finish a stopped test with `keepbench resume`. */
export const FORM_KEY_VARIABLE = 'KEEPBENCH_FORM_API_KEY';

const MOST_AT_ONCE = 4;
const MOST_REMEMBERED = 50;

export type FormTest =
  | {
      state: 'running';
      model: string;
      done: number;
      total: number;
      cutOff: number;
      errors: number;
      stop: AbortController;
    }
  | { state: 'finished'; outcome: CheckOutcome }
  | { state: 'failed'; message: string; fix: string };

/** The server's own keys are still redacted, but under names that no provider reads, so the form can never send one. */
function environmentWith(key: string): Environment {
  const known = knownSecrets(process.env, []).map((secret, index) => [`KNOWN_${index}_SECRET`, secret]);
  return { ...Object.fromEntries(known), [FORM_KEY_VARIABLE]: key };
}

function withoutKey(error: unknown, key: string): KeepbenchError {
  const known =
    error instanceof KeepbenchError ? error : new KeepbenchError('service_failed', messageOf(error), 'Try again.');
  const [message, fix] = [known.message, known.fix].map((text) => redactText(text, key ? [key] : []));
  return new KeepbenchError(known.code, message ?? '', fix ?? '');
}

/** The tests that the form has started. Only their progress is here; their answers and verdicts are in the store. */
export class FormTests {
  private readonly tests = new Map<Hash, FormTest>();
  private running = 0;

  constructor(private readonly store: Store) {}

  get(run: Hash): FormTest | undefined {
    return this.tests.get(run);
  }

  /** Resolves with the run once it is planned, and goes on in the background. Rejects if it cannot be planned. */
  start(request: CheckRequest, key: string): Promise<Hash> {
    if (this.running >= MOST_AT_ONCE) {
      throw new KeepbenchError('over_limit', `${MOST_AT_ONCE} tests are running already.`, 'Wait for one to finish.');
    }
    this.running++;
    this.forgetOldest();
    const model = { ...request.model, keyEnv: key ? FORM_KEY_VARIABLE : undefined };
    const progress = { state: 'running', model: model.label ?? model.model, stop: new AbortController() } as const;
    return new Promise((resolve, reject) => {
      let run: Hash | null = null;
      const set = (test: FormTest): void => {
        if (run) this.tests.set(run, test);
      };
      const onEvent = (event: RunEvent): void => {
        if (event.type === 'progress' && event.stage === 'draws') set({ ...event, ...progress });
        if (event.type !== 'planned') return;
        run = event.run;
        set({ ...progress, done: 0, total: 0, cutOff: 0, errors: 0 });
        resolve(run);
      };
      checkEndpoint(
        this.store,
        { ...request, model },
        { env: environmentWith(key), stop: progress.stop.signal, onEvent },
      )
        .then((outcome) => set({ state: 'finished', outcome }))
        .catch((error: unknown) => {
          const failure = withoutKey(error, key);
          set({ state: 'failed', message: failure.message, fix: failure.fix });
          reject(failure);
        })
        .finally(() => this.running--);
    });
  }

  private forgetOldest(): void {
    const [oldest] = [...this.tests].find(([, test]) => test.state !== 'running') ?? [];
    if (oldest && this.tests.size >= MOST_REMEMBERED) this.tests.delete(oldest);
  }
}

const byStore = new WeakMap<Store, FormTests>();

export function formTestsOf(workspace: Store): FormTests {
  const tests = byStore.get(workspace) ?? new FormTests(workspace);
  byStore.set(workspace, tests);
  return tests;
}
