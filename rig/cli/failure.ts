import { codeOf, ERROR_EXITS, EXIT, KeepbenchError, messageOf } from '../records/errors.js';
import { say } from './output.js';

function explain(error: unknown): { text: string; status: number } {
  if (error instanceof KeepbenchError) {
    return { text: `keepbench: ${error.message}\nNext: ${error.fix}`, status: ERROR_EXITS[error.code] };
  }
  // Exit 1 is a verdict, so nothing unforeseen may give it.
  const status = EXIT.incomplete;
  if (process.env.KEEPBENCH_DEBUG && error instanceof Error) return { text: error.stack ?? error.message, status };
  const fix =
    codeOf(error) === 'ENOSPC'
      ? 'The disk is full. Free some space and run it again.'
      : 'Run it again with KEEPBENCH_DEBUG=1 to see where it failed. What was stored stays.';
  return { text: `keepbench: ${messageOf(error)}\nNext: ${fix}`, status };
}

/** Prints one message with its fix, and returns the exit status. */
export async function reportFailure(error: unknown): Promise<number> {
  const { text, status } = explain(error);
  const { knownSecrets, redactText } = await import('../providers/secrets.js');
  say(redactText(text, knownSecrets(process.env, [])));
  return status;
}
