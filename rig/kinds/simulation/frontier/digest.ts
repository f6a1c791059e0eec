/**
 * A fingerprint of a trial's states, which a replay can work out with no library. It shows a replay that has gone
 * astray, and is no proof against a page that means to fake one.
 */
export function digestOf(states: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < states.length; index++) {
    low = Math.imul(low ^ states.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
  }
  return [high, low].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
}
