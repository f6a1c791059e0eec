const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** `now` without the members that `released` lacks, at any depth. A list keeps its length. */
export function releasedPart(now: unknown, released: unknown): unknown {
  if (!isObject(now) || !isObject(released)) return now;
  if (Array.isArray(now)) return now.map((item, index) => releasedPart(item, released[index]));
  return Object.fromEntries(Object.keys(released).map((key) => [key, releasedPart(now[key], released[key])]));
}

/** `value` with only the members that have one of these names, at any depth. */
export function onlyMembers(value: unknown, names: ReadonlySet<string>): unknown {
  if (!isObject(value)) return value;
  if (Array.isArray(value)) return value.map((item) => onlyMembers(item, names));
  const kept = Object.entries(value).filter(([name]) => names.has(name));
  return Object.fromEntries(kept.map(([name, member]) => [name, onlyMembers(member, names)]));
}
