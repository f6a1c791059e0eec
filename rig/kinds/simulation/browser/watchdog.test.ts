import assert from 'node:assert/strict';
import { test } from 'node:test';
import { shareAmong } from './turns.js';
import { countdown } from './watchdog.js';

test('time that a page waits for other pages is not held against it', (t) => {
  t.mock.timers.enable({ apis: ['setInterval'] });
  let [pages, isUp] = [40, false];
  const stop = countdown(
    10,
    () => shareAmong(pages),
    () => (isUp = true),
  );
  t.mock.timers.tick(20_000);
  assert.equal(isUp, false);
  pages = 1;
  t.mock.timers.tick(10_000);
  assert.equal(isUp, true);
  stop();
});
