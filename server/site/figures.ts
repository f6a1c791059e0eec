import { counted, points } from '../../rig/report/wording.js';

// Figures are formatted without the machine's locale or time zone, so that an auditor renders the same bytes.

export { count } from '../../rig/boards/v1/marks/formats.js';
export { counted, percent, points } from '../../rig/report/wording.js';

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

export function byteSize(bytes: number): string {
  if (bytes < 1000) return counted(bytes, 'byte');
  return bytes < 1e6 ? `${points(bytes / 1e3)} kB` : `${points(bytes / 1e6)} MB`;
}

export function day(time: string): string {
  const date = new Date(time);
  return `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
}

export function minute(time: string): string {
  return `${day(time)}, ${time.slice(11, 16)} UTC`;
}
