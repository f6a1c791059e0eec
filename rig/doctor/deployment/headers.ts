import type { Arrived } from './visitor.js';

export const CSP = 'Content-Security-Policy';
const CACHING = 'Cache-Control';
const KEEPS = /\b(immutable|(max-age|s-maxage|stale-while-revalidate)="?0*[1-9])/i;

/** How the headers that arrived differ from the policy's. */
export interface Shortfall {
  missing: string[];
  /** A sentence for each. */
  changed: string[];
  /** The Cache-Control that arrived, if it lets a cache keep the response. */
  cached: string | null;
}

const listOf = (value: string): string[] => value.split(',').map((item) => item.trim().toLowerCase());

/** Each directive in one spelling. As in a browser, the first of a name counts. */
function directivesOf(policy: string): string[] {
  const byName = new Map<string, string>();
  for (const directive of policy.split(';')) {
    const [name = '', ...sources] = directive.trim().toLowerCase().split(/\s+/);
    if (name && !byName.has(name)) byName.set(name, [name, ...sources.sort()].join(' '));
  }
  return [...byName.values()];
}

/** The policies in a header. A browser enforces each, so a further one can only forbid more. */
export function policiesIn(header = ''): string[][] {
  return listOf(header).map(directivesOf);
}

function cspChange(wanted: string, arrived: string): string | null {
  const own = directivesOf(wanted);
  const differences = policiesIn(arrived).map((policy) => [
    ...own.filter((directive) => !policy.includes(directive)).map((directive) => `lacks "${directive}"`),
    ...policy.filter((directive) => !own.includes(directive)).map((directive) => `has "${directive}"`),
  ]);
  const [closest = []] = differences.sort((a, b) => a.length - b.length);
  return closest.length === 0 ? null : `${CSP} ${closest.join(', ')}.`;
}

function changeIn(name: string, wanted: string, arrived: string): string | null {
  if (name === CSP) return cspChange(wanted, arrived);
  const [own, seen] = [listOf(wanted), listOf(arrived)];
  // Another feature denied is harmless. In the other headers, a further value can loosen or replace ours.
  const same = own.every((item) => seen.includes(item));
  const nothingMore = name === 'Permissions-Policy' || seen.every((item) => own.includes(item));
  return same && nothingMore ? null : `${name} is "${arrived}" and should be "${wanted}".`;
}

function allowsKeeping(caching: string): boolean {
  return KEEPS.test(caching) || !listOf(caching).some((item) => /^(no-cache|no-store|max-age=0)$/.test(item));
}

export function shortfallOf(wanted: Readonly<Record<string, string>>, headers: Arrived['headers']): Shortfall {
  const shortfall: Shortfall = { missing: [], changed: [], cached: null };
  for (const [name, value] of Object.entries(wanted)) {
    const arrived = headers[name.toLowerCase()];
    if (arrived === undefined) shortfall.missing.push(name);
    else if (name === CACHING) shortfall.cached = allowsKeeping(arrived) ? arrived : null;
    else shortfall.changed.push(...[changeIn(name, value, arrived) ?? []].flat());
  }
  return shortfall;
}

/** The header that would leave a frame on another origin blank, if there is one. */
export function framingBan({ headers }: Arrived): string | null {
  const ancestors = policiesIn(headers[CSP.toLowerCase()])
    .flat()
    .find((directive) => /^frame-ancestors\b/.test(directive) && !directive.split(' ').includes('*'));
  if (ancestors) return `${CSP}: ${ancestors}`;
  return /deny|sameorigin/i.test(headers['x-frame-options'] ?? '')
    ? `X-Frame-Options: ${headers['x-frame-options']}`
    : null;
}
