// Which channels get out under each layer of the policy, in Chromium and in Firefox. It needs Linux and `unshare`.
// Name a browser to try that one alone. With --quick, the layers between none and all are left out.
import { CHANNELS } from '../../server/leaks/testing/channels.js';
import { type BrowserName, survey, type Trial, type TrialResult, WAYS } from '../../server/leaks/testing/survey.js';

const BROWSERS: BrowserName[] = ['chromium', 'firefox'];
const PARTIAL = process.argv.includes('--quick') ? [] : (['sandbox attribute', '+ CSP', '+ frame-src'] as const);

const trials: Trial[] = [
  { server: 'no policy', way: 'framed' },
  { server: 'no policy', way: 'direct' },
  ...PARTIAL.map((server): Trial => ({ server, way: 'framed' })),
  ...WAYS.map((way): Trial => ({ server: 'Fastify', way })),
];

function rowOf({ server, way, leaks, silent }: TrialResult): string {
  const stopped = CHANNELS.filter((channel) => !leaks.includes(channel));
  const which = stopped.length < leaks.length ? `all but ${stopped.join(', ')}` : leaks.join(', ');
  const doubt = silent.length > 0 ? ` (no sign of: ${silent.join(', ')})` : '';
  const policy = server === 'Fastify' ? 'the whole policy' : server;
  return `| ${policy} | ${way} | ${leaks.length} | ${stopped.length === 0 ? 'all' : which}${doubt} |`;
}

const named = BROWSERS.filter((name) => process.argv.includes(name));
for (const browser of named.length > 0 ? named : BROWSERS) {
  const { version, results } = await survey(browser, trials);
  console.log(`\n${browser} ${version}, ${CHANNELS.length} channels\n`);
  console.log(['| Policy | Opened | Leaks | Which |', '|---|---|---|---|', ...results.map(rowOf)].join('\n'));
}
