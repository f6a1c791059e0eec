import { type Diagnosis, failed, ok } from '../diagnosis.js';
import { CSP, type Shortfall, shortfallOf } from './headers.js';
import type { Arrived } from './visitor.js';

export const REGENERATE = '`keepbench nginx` prints a sound nginx file.';

const INNER_ADD_HEADER =
  'In nginx, an add_header in an inner block, such as one for caching, drops every add_header of the outer block. ' +
  `Remove that line, or the block. ${REGENERATE}`;
const NOT_ALWAYS = `nginx leaves a header off errors unless its add_header ends in \`always\`. ${REGENERATE}`;
const NEVER_SENT =
  'Make the host send the policy, and pass it through any proxy or CDN. In nginx, look for an add_header in an ' +
  `inner block, which drops those of the outer one. ${REGENERATE} Other hosts read the export's _headers file.`;
const CACHED =
  'Remove the caching add_header or `expires` line in nginx, or the rule at your CDN. ' +
  'Responses are revalidated by ETag, which costs little.';
const CHANGED = `Remove what rewrites the header. After an upgrade, write the host's config again. ${REGENERATE}`;

export interface Sample {
  /** The kind of request, such as `HEAD`. */
  label: string;
  arrived: Arrived;
}

function describe({ missing, changed, cached }: Shortfall): string {
  return [
    ...(missing.length > 0 ? [`Missing: ${missing.join(', ')}.`] : []),
    ...changed,
    ...(cached ? [`Cache-Control is "${cached}", so a cache may keep it past a withdrawal or a better policy.`] : []),
  ].join(' ');
}

/** Which responses of the same host do have a header tells why this one lacks it. */
function causeOf({ missing, changed, cached }: Shortfall, faulty: Arrived[], all: Arrived[]): string {
  const [lost] = missing;
  if (!lost) return [...(cached ? [CACHED] : []), ...(changed.length > 0 ? [CHANGED] : [])].join(' ');
  const having = all.filter(({ headers }) => headers[lost.toLowerCase()] !== undefined);
  const isError = ({ status }: Arrived): boolean => status >= 400;
  if (faulty.every(isError) && having.length > 0 && !having.some(isError)) return NOT_ALWAYS;
  const isNginx = all.some(({ headers }) => /nginx|openresty/i.test(headers.server ?? ''));
  return missing.includes(CSP) && (having.length > 0 || (isNginx && cached)) ? INNER_ADD_HEADER : NEVER_SENT;
}

/** One diagnosis for all the samples. `others` are further responses of the host, which help to name a cause. */
export function judgeHeaders(
  check: string,
  wanted: Readonly<Record<string, string>>,
  samples: Sample[],
  others: Arrived[] = [],
): Diagnosis {
  const named = (list: Sample[]): string => list.map(({ label, arrived }) => `${label} (${arrived.status})`).join(', ');
  const faulty = samples
    .map((sample) => ({ ...sample, shortfall: shortfallOf(wanted, sample.arrived.headers) }))
    .filter(({ shortfall }) => describe(shortfall) !== '');
  const [first] = faulty;
  if (!first) return ok(check, `The whole policy arrived with: ${named(samples)}.`);

  const sentences = [...new Set(faulty.map(({ shortfall }) => describe(shortfall)))].map(
    (fault) => `On ${named(faulty.filter(({ shortfall }) => describe(shortfall) === fault))}: ${fault}`,
  );
  const responses = (list: Sample[]): Arrived[] => list.map(({ arrived }) => arrived);
  const cause = causeOf(first.shortfall, responses(faulty), [...responses(samples), ...others]);
  return failed(check, sentences.join(' '), cause);
}
