import { points } from '../../rig/report/wording.js';

// Figures are formatted without the machine's locale or time zone, so that an auditor renders the same bytes.

export { dollars, percent, points } from '../../rig/report/wording.js';

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

export function count(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(value: number, singular: string, plural = `${singular}s`): string {
  return `${count(value)} ${value === 1 ? singular : plural}`;
}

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
