import { textTable } from '../report/table.js';
import { tempFolder } from '../testing/folders.js';
import { archiveOf } from './site/archive.js';
import { type Load, withNginx, wrk } from './site/load.js';
import { comparePages } from './site/pages.js';
import { type Served, serve } from './site/serve.js';
import { PRESENT } from './sizes/contenders.js';

// Pages on a large archive beside a small one, and artifact requests beside nginx. Needs wrk and nginx on PATH.
const quick = process.argv.includes('--quick');
const SIZES = [1000, quick ? 5000 : process.argv.includes('--million') ? 1_000_000 : 100_000];
const VISITS = quick ? 60 : 300;
const [RATE_SECONDS, SOAK_SECONDS] = quick ? [2, 3] : [10, 60];
const CONNECTIONS = 200;
const GOAL = 2;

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

const served: Served[] = [];
try {
  for (const size of SIZES) {
    const [archive, home] = [await archiveOf(size), tempFolder()];
    const first = await serve(PRESENT, archive, home, ['--public']);
    const megabytes = await first.stop();
    const again = await serve(PRESENT, archive, home, ['--public']);
    served.push(again);
    const [before, after] = [first, again].map(({ seconds }) => seconds.toFixed(1));
    console.log(`${size} draws: first start ${before} s and ${megabytes.toFixed(0)} MB; once indexed ${after} s`);
  }
  const [small, large] = served;
  if (!small || !large) throw new Error('Two archives are needed.');

  const { table, worst } = await comparePages(small, large, VISITS);
  console.log(`\nMedian of ${VISITS} visits\n${table}`);
  const { archive, artifactUrl, siteUrl } = large;
  const errors = await compareArtifacts(
    `${artifactUrl}/a/${archive.artifact}`,
    `${siteUrl}/draws/${archive.sample[0]}`,
  );
  console.log(
    `\nWorst page ratio ${worst.toFixed(2)} (goal: at most ${GOAL}). Errors under load: ${errors} (goal: 0).`,
  );
} finally {
  for (const { archive, stop } of served)
    console.log(`Peak at ${archive.draws} draws: ${(await stop()).toFixed(0)} MB`);
}
