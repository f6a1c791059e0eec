import { madeUpRun } from '../../../server/testing/made-up-run.js';
import { openStore } from '../../store/open.js';
import { startCountingProxy } from '../../store/testing/counting-proxy.js';
import { startS3Server } from '../../store/testing/s3-server.js';
import { tempFolder } from '../../testing/folders.js';
import { firstRelease, PRESENT, timed } from './contenders.js';
import type { Measurement, Row } from './row.js';

const GOAL = 20;

// Requests as a real S3 server gets them. Needs Garage on PATH.
export const measure: Measurement = async (quick) => {
  const draws = quick ? 30 : 770;
  const server = await startS3Server('garage');
  const proxy = await startCountingProxy(server.env.AWS_ENDPOINT_URL ?? '');
  try {
    const store = await openStore(server.store, server.env);
    const { run } = await madeUpRun(store, { models: { a: 'PF'.repeat(draws / 2) } });
    store.close();
    const env = { ...server.env, AWS_ENDPOINT_URL: proxy.url, KEEPBENCH_STORE: server.store };
    const rows: Row[] = [];
    const commands: [string, string[], RegExp][] = [
      ['ls', ['ls'], new RegExp(`${draws / 2} of ${draws} passed`)],
      ['report', ['report', run], new RegExp(`${draws / 2}(/| of )${draws}`)],
      ['report --json', ['report', run, '--json'], new RegExp(`"slot":${draws - 1},`)],
    ];
    for (const [name, args, due] of commands) {
      const folder = tempFolder();
      const count = async (program: string): Promise<string> => {
        const requests = await proxy.during(async () => {
          const { stdout } = await timed(program, args, { folder, env });
          if (!due.test(stdout)) throw new Error(`${name} did not print ${due}:\n${stdout.slice(0, 2000)}`);
        });
        return String(requests.length);
      };
      const [before, first, again] = [await count(firstRelease()), await count(PRESENT), await count(PRESENT)];
      rows.push({
        work: `${name} on S3, ${draws} draws`,
        firstRelease: `${before} requests`,
        present: `${again} (${first} the first time)`,
        goal: `${GOAL}, once indexed`,
        reached: Number(again) <= GOAL,
      });
    }
    return rows;
  } finally {
    proxy.close();
    await server.close();
  }
};
