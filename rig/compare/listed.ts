const NAMES_SHOWN = 5;

/** Such as "a, b, c, d, e and 12 more". */
export function listed(names: readonly string[]): string {
  const hidden = names.length - NAMES_SHOWN;
  return names.slice(0, NAMES_SHOWN).join(', ') + (hidden > 0 ? ` and ${hidden} more` : '');
}
