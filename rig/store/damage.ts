import { codeOf } from '../records/errors.js';

/** A blob is missing or is not what it should be, as opposed to a store that cannot be reached. */
export const isDamage = (error: unknown): boolean => codeOf(error) === 'corrupt' || codeOf(error) === 'missing_blob';

export async function unlessDamaged<T>(read: () => Promise<T>): Promise<T | null> {
  try {
    return await read();
  } catch (error) {
    if (isDamage(error)) return null;
    throw error;
  }
}
