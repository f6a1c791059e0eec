/** One spelling for each address: a static host's `/runs/` and `/runs/index.html` are both `/runs`. */
export function normalPath(path: string): string {
  const bare = path.replace(/\/(index\.html)?$/, '') || '/';
  if (bare === '/api') return '/api/index.json';
  return bare.startsWith('/api/') && !bare.endsWith('.json') ? `${bare}.json` : bare;
}

/** Where a path lies in an export. */
export function fileOf(path: string): string {
  const relative = path.slice(1);
  if (/\.\w+$/.test(relative)) return relative;
  return relative ? `${relative}/index.html` : 'index.html';
}

const compiled = new Map<string, RegExp>();

/** The values of a pattern's `:names`, or null when the path does not fit it. */
export function matchPath(pattern: string, path: string): Record<string, string> | null {
  const expression =
    compiled.get(pattern) ?? new RegExp(`^${pattern.replaceAll('.', '\\.').replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`);
  compiled.set(pattern, expression);
  const match = expression.exec(path);
  return match && { ...match.groups };
}
