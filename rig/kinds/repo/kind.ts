import { z } from 'zod';
import { KeepbenchError } from '../../records/errors.js';
import type { Kind } from '../kind.js';

function unfinished(): never {
  throw new KeepbenchError('usage', 'This version cannot run repo tasks yet.', 'Upgrade keepbench.');
}

export const repo: Kind = {
  name: 'repo',
  scorers: { patch: ['patch/1'] },
  fields: z.strictObject({}),
  freeze: unfinished,
  openScorer: unfinished,
};
