import { join } from 'node:path';
import { textTable } from '../report/table.js';
import { type Started, startKeepbench } from '../testing/command.js';
import { tempFolder } from '../testing/folders.js';
import { type BenchArchive, buildArchive } from './site/archive.js';
import { type Load, withNginx, wrk } from './site/load.js';
import { comparePages, type Served } from './site/pages.js';

// Pages on a large archive beside a small one, and artifact requests beside nginx. Needs wrk and nginx on PATH.
const quick = process.argv.includes('--quick');
const SIZES = [1000, quick ? 5000 : 100_000];
const VISITS = quick ? 60 : 300;
const [RATE_SECONDS, SOAK_SECONDS] = quick ? [2, 3] : [10, 60];
const CONNECTIONS = 200;
const GOAL = 2;

const running: Started[] = [];

async function serve(archive: BenchArchive): Promise<Served & { artifactUrl: string }> {
  const start = performance.now();
  const server = startKeepbench([
    'serve',
    '--public',
    '--json',
    '--store',
    archive.folder,
    '--port',
    '0',
    '--artifact-port',
    '0',
  ]);
  running.push(server);
  const [addresses] = await server.printed(/^\{.*\}$/m);
  console.log(`${archive.draws.length} draws: ready in ${((performance.now() - start) / 1000).toFixed(1)} s`);
  return { archive, ...JSON.parse(addresses) };
}

async function compareArtifacts(viewUrl: string, drawUrl: string): Promise<number> {
  const view = Buffer.from(await (await fetch(viewUrl)).arrayBuffer());
  const loads: [string, number, Load][] = [
    ['artifact, nginx', RATE_SECONDS, await withNginx(view, (url) => wrk(url, CONNECTIONS, RATE_SECONDS))],
    ['artifact, keepbench', SOAK_SECONDS, await wrk(viewUrl, CONNECTIONS, SOAK_SECONDS)],
    ['draw page, keepbench', SOAK_SECONDS, await wrk(drawUrl, CONNECTIONS, SOAK_SECONDS)],
  ];
  const rows = loads.map(([name, seconds, { perSecond, requests, errors }]) => [
    name,
    ...[seconds, requests, Math.round(perSecond), errors].map(String),
  ]);
  console.log(`\n${CONNECTIONS} connections; the artifact has ${view.length} bytes`);
  console.log(textTable([['', 'seconds', 'requests', 'a second', 'errors'], ...rows]));
  return loads.reduce((sum, [, , { errors }]) => sum + errors, 0);
}

try {
  const signingKey = join(tempFolder(), 'key.pem');
  const served = [];
  for (const size of SIZES) served.push(await serve(await buildArchive(tempFolder(), size, signingKey)));
  const [small, large] = served;
  if (!small || !large) throw new Error('Two archives are needed.');

  const { table, worst } = await comparePages(small, large, VISITS);
  console.log(`\nMedian of ${VISITS} visits\n${table}`);
  const { archive, artifactUrl, siteUrl } = large;
  const errors = await compareArtifacts(`${artifactUrl}/a/${archive.artifact}`, `${siteUrl}/draws/${archive.draws[0]}`);
  console.log(
    `\nWorst page ratio ${worst.toFixed(2)} (goal: at most ${GOAL}). Errors under load: ${errors} (goal: 0).`,
  );
} finally {
  for (const { child } of running) child.kill();
  await Promise.all(running.map(({ finished }) => finished));
}
