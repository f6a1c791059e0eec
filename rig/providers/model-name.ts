import { KeepbenchError } from '../records/errors.js';

/** Splits at the first slash. The rest goes to the endpoint unchanged. */
export function splitModel(model: string): { provider: string; name: string } {
  const [, provider, name] = /^([^/]+)\/(.+)$/s.exec(model) ?? [];
  if (provider && name) return { provider, name };
  const fix = `Write it as openai/${model || 'NAME'}, for example.`;
  throw new KeepbenchError('usage', `"${model}" is not PROVIDER/NAME.`, fix);
}
