import { counted } from '../report/wording.js';

/** For a command that carried records or log entries without understanding them. */
export function upgradeNotice(records: number): string {
  return `A later keepbench wrote ${counted(records, 'record')} here. Nothing was left out; upgrade keepbench to read everything.`;
}
