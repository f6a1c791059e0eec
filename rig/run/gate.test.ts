import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as turn } from 'node:timers/promises';
import { Gate } from './gate.js';

const never = new AbortController().signal;

/** Crowds the gate, lets everyone through in the end, and returns how many got in at first. */
async function width(gate, throttledForMs = null) {
  const tickets = [];
  let counting = true;
  const crowd = Array.from({ length: gate.most }, async () => {
    const ticket = await gate.enter(never);
    if (counting) tickets.push(ticket);
    else gate.leave(ticket, null);
  });
  await turn();
  counting = false;
  for (const ticket of tickets) gate.leave(ticket, throttledForMs);
  await Promise.all(crowd);
  return tickets.length;
}

test('a burst of refusals halves the concurrency once, and success brings it back', async () => {
  const gate = new Gate(8);
  assert.equal(await width(gate, 0), 8);
  assert.equal(await width(gate), 4);
  for (let round = 0; round < 4; round++) await width(gate);
  assert.equal(await width(gate), 8);
});

test('nobody enters while the endpoint has asked to be left alone, unless the run stops', async () => {
  const gate = new Gate(4);
  gate.leave(await gate.enter(never), 60_000);
  const stop = new AbortController();
  const entering = gate.enter(stop.signal);
  assert.equal(await Promise.race([entering, turn('waiting')]), 'waiting');
  stop.abort();
  assert.equal(await entering, 1);
});
