import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packagePath } from '../package-files.js';
import { textTable } from '../report/table.js';
import { startChatServer } from '../samples/chat-server.js';
import { watch } from '../testing/command.js';
import { tempFolder } from '../testing/folders.js';
import { controlFile } from '../testing/sample-run.js';

// keepbench beside promptfoo on one instant endpoint. PROMPTFOO names the peer's command, installed elsewhere.
const quick = process.argv.includes('--quick');
const [SMALL, LARGE, STREAMED] = quick ? [100, 1000, 20] : [3000, 30_000, 300];
const ANSWER_BYTES = 15_000;
/** Each program's quickest flags, to set beside its defaults. */
const TUNED = { keepbench: ['--concurrency', '16'], peer: ['-j', '16', '--no-cache', '--no-table'] };
const START_UPS = 5;
const KEEPBENCH = packagePath('dist', 'keepbench.js');
const peer = process.env.PROMPTFOO;

const page = controlFile('groundwater');

/** Grows the good control to 15 KB and some 1,600 syntax nodes, the median of real files of that size. */
function filler(): string {
  let code = '';
  for (let line = 0; page.length + code.length < ANSWER_BYTES; line++) {
    code += `
        // Layer ${line} of the sample: how far the soil has settled at this depth.
        function settlementOfLayer${line}(depthInMetres, secondsElapsed) {
            return Math.sin(depthInMetres * 3 + secondsElapsed) / (${line} + depthInMetres);
        }\n`;
  }
  return code;
}

const grown = page.replace('</body>', `<script>${filler()}const sampleNumber = NUMBER;\n</script>\n</body>`);
const answerNumber = (index: number): string =>
  `A sample.\n\n\`\`\`html\n${grown.replace('NUMBER', `${index}`)}\`\`\`\n`;

let requests = 0;
const endpoint = await startChatServer(({ index, model, body }) => {
  requests++;
  const answer = answerNumber(index);
  if (body.stream) return { answer, pieceSize: model === 'token-by-token' ? 4 : undefined };
  const choices = [{ index: 0, message: { role: 'assistant', content: answer }, finish_reason: 'stop' }];
  return {
    status: 200,
    body: JSON.stringify({ choices, usage: { prompt_tokens: 500, completion_tokens: 4000, total_tokens: 4500 } }),
  };
});

interface Timing {
  seconds: number;
  mebibytes: number;
  folder: string;
}

/** Times a Node program that must send exactly `expected` requests. It reports its own peak memory as it exits. */
async function timed(
  program: string,
  args: string[],
  expected: number,
  folder: string = tempFolder(),
): Promise<Timing> {
  const peak = join(folder, 'peak');
  const hook = `import { writeFileSync } from 'node:fs';
    process.on('exit', () => writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS)));`;
  writeFileSync(join(folder, 'peak.mjs'), hook);
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    // The peer reports that its telemetry is off. This proxy refuses it, so nothing leaves the machine.
    HTTPS_PROXY: new URL(endpoint.baseUrl).origin,
    NO_PROXY: '127.0.0.1',
    PROMPTFOO_DISABLE_TELEMETRY: '1',
    PROMPTFOO_DISABLE_UPDATE: '1',
    PROMPTFOO_DISABLE_SHARING: '1',
    PROMPTFOO_DISABLE_REMOTE_GENERATION: '1',
  };
  requests = 0;
  const started = performance.now();
  const node = ['--import', pathToFileURL(join(folder, 'peak.mjs')).href, program, ...args];
  const { status, stderr, stdout } = await watch(spawn(process.execPath, node, { cwd: folder, env })).finished;
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0 || requests !== expected) {
    throw new Error(
      `${program} exited ${status} after ${requests} of ${expected} requests:\n${stderr}${stdout.slice(-2000)}`,
    );
  }
  return { seconds, mebibytes: Number(readFileSync(peak, 'utf8')) / 1024, folder };
}

function keepbenchRun(draws: number, flags: string[] = TUNED.keepbench, model: string = 'instant'): Promise<Timing> {
  const what = ['run', 'simulations', '--task', 'groundwater', '--draws', `${draws}`, '--no-browser'];
  const where = ['--model', `openai/${model}`, '--base-url', endpoint.baseUrl, ...flags];
  return timed(KEEPBENCH, [...what, ...where], draws);
}

/** The peer stores its results too, and checks each answer with a word search. */
function peerRun(program: string, draws: number, flags: string[] = TUNED.peer): Promise<Timing> {
  const config = {
    prompts: ['Write a groundwater simulation.'],
    providers: [{ id: 'openai:chat:instant', config: { apiBaseUrl: endpoint.baseUrl, apiKey: 'none' } }],
    tests: [{ assert: [{ type: 'icontains-all', value: ['buoyancy', 'drag', 'groundwater'] }] }],
  };
  const args = ['eval', '-c', 'config.json', '--repeat', `${draws}`, ...flags];
  return timed(program, args, draws, tempFolder({ 'config.json': JSON.stringify(config) }));
}

async function medianOf(measure: () => Promise<Timing>): Promise<Timing> {
  const timings: Timing[] = [];
  for (let turn = 0; turn < START_UPS; turn++) timings.push(await measure());
  return timings.sort((a, b) => a.seconds - b.seconds)[START_UPS >> 1] ?? measure();
}

function storedKilobytes({ folder }: Timing, draws: number): string {
  const blobs = join(folder, '.keepbench', 'blobs', 'sha256');
  const bytes = readdirSync(blobs).reduce((sum, name) => sum + statSync(join(blobs, name)).size, 0);
  return `${(bytes / draws / 1000).toFixed(0)} KB`;
}

const rows = [['case', 'keepbench', 'a draw', 'peak', 'stored a draw', 'promptfoo', 'peak', 'ratio']];

function addRow(name: string, draws: number, ours: Timing, theirs?: Timing): void {
  const many = draws > 1;
  rows.push([
    name,
    `${ours.seconds.toFixed(2)} s`,
    many ? `${((ours.seconds * 1000) / draws).toFixed(2)} ms` : '',
    `${ours.mebibytes.toFixed(0)} MiB`,
    many ? storedKilobytes(ours, draws) : '',
    ...(theirs
      ? [
          `${theirs.seconds.toFixed(2)} s`,
          `${theirs.mebibytes.toFixed(0)} MiB`,
          `${(theirs.seconds / ours.seconds).toFixed(1)}×`,
        ]
      : []),
  ]);
  console.error(rows.at(-1)?.join('  '));
}

try {
  if (!peer) console.log('No peer: install promptfoo outside the project, and set PROMPTFOO to its command.\n');
  const version = (program: string): Promise<Timing> => medianOf(() => timed(program, ['--version'], 0));
  addRow('start (--version)', 0, await version(KEEPBENCH), peer ? await version(peer) : undefined);
  addRow(
    'a run of 1 draw',
    1,
    await medianOf(() => keepbenchRun(1)),
    peer ? await medianOf(() => peerRun(peer, 1)) : undefined,
  );
  addRow(
    `${SMALL} draws, defaults`,
    SMALL,
    await keepbenchRun(SMALL, []),
    peer ? await peerRun(peer, SMALL, []) : undefined,
  );
  addRow(`${SMALL} draws`, SMALL, await keepbenchRun(SMALL), peer ? await peerRun(peer, SMALL) : undefined);
  addRow(`${LARGE} draws`, LARGE, await keepbenchRun(LARGE));
  addRow(
    `${STREAMED} draws, token by token`,
    STREAMED,
    await keepbenchRun(STREAMED, TUNED.keepbench, 'token-by-token'),
  );
} finally {
  console.log(textTable(rows));
  await endpoint.close();
}
