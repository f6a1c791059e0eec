import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { keepbenchHere } from '../../testing/command-here.js';
import { tempFolder } from '../../testing/folders.js';

const DRY_RUN = ['run', 'simulations', '--task', 'groundwater', '--draws', '1', '--dry-run'];

test('a dry run prices a hosted model with no flag, under a limit that fits it', async () => {
  const { stdout, stderr } = await keepbenchHere([...DRY_RUN, '--model', 'openai/gpt-4o', '--json']);
  const [{ inputTokens, outputTokens, cost, priceSource }] = JSON.parse(stdout).models;
  assert.deepEqual([outputTokens, cost], [16_384, (inputTokens * 2.5 + 16_384 * 10) / 1e6]);
  assert.match(priceSource, /^genai-prices [\d.]+, \d{4}-\d\d-\d\d$/);
  assert.match(stderr, /openai\/gpt-4o gets a limit of 16384 tokens/);
});

test('a dry run gives no worst case where there is none', async () => {
  const model = ['--model', 'openai/grok-sample', '--base-url', 'localhost:1', '--price', '1,2'];
  const { stdout } = await keepbenchHere([...DRY_RUN, ...model]);
  assert.match(stdout, /openai\/grok-sample cannot be bounded/);
  assert.doesNotMatch(stdout, /At worst|\$/);
});

test('the command refreshes the table, and shows what a run would take from it and from the user', async () => {
  const entry = { litellm_provider: 'openai', mode: 'chat', input_cost_per_token: 1e-6, output_cost_per_token: 4e-6 };
  const folder = tempFolder({ 'table.json': JSON.stringify({ sample: entry }) });
  const args = ['models', 'openai/sample', '--refresh', 'table.json', '--profile', '{"maxOutput": 2048}'];
  const { stdout } = await keepbenchHere(args, { cwd: folder, env: { KEEPBENCH_MODELS: join(folder, 'kept.json') } });
  assert.match(stdout, /price +\$1 in, \$4 out \(a million tokens; LiteLLM, \d{4}-.*\n +token limit +2048\n/);
});

test('a dry run says what a budget would do, and how each model comes by a price', async () => {
  const dry = async (budget, ...model) =>
    (await keepbenchHere([...DRY_RUN, '--budget', budget, '--model', ...model])).stdout;
  const [tight, unlisted, relayed] = await Promise.all([
    dry('0.1', 'openai/gpt-4o'),
    dry('1', 'openai/sample'),
    dry('1', 'openai/gpt-4o', '--base-url', 'localhost:1'),
  ]);
  assert.match(tight, /One request may cost \$0\.1\d+, so the budget of \$0\.10* would not let it go/);
  assert.match(unlisted, /has no price\. `keepbench models --refresh`.*\nUntil then, a run with --budget is refused/);
  assert.doesNotMatch(unlisted, /--price list/);
  assert.match(relayed, /gpt-4o has no price\..*--price list/);
});
