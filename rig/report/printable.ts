/** Replaces the characters that a terminal would obey, or that reorder text, and keeps line feeds and tabs. */
export function printable(text: string): string {
  return text.replace(/\r\n/g, '\n').replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '\uFFFD');
}

/** The same for a cell or a list item, where a line break could forge a row. */
export function oneLine(text: string): string {
  return printable(text).replace(/\s*[\n\t\u2028\u2029]\s*/g, ' ');
}
