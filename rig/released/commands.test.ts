import assert from 'node:assert/strict';
import { test } from 'node:test';
import { surfaceOf } from './command-surface.js';
import { frozen } from './frozen.js';
import { internals } from './internals.js';

const today = await surfaceOf((await internals.commands()).COMMANDS);

function assertKept(name, released, now) {
  assert.ok(now, `${name} is gone`);
  assert.ok(released.required || !now.required, `${name} is now required`);
  assert.ok(now.variadic || !released.variadic, `${name} now takes one value only`);
  assert.equal(now.takesValue, released.takesValue, `${name} changed in whether it takes a value`);
  if (released.short) assert.equal(now.short, released.short, `${name} lost its short form`);
  if (released.default !== null) assert.equal(now.default, released.default, `${name} has another default`);
  if (now.choices)
    assert.ok(
      released.choices?.every((choice) => now.choices.includes(choice)),
      `${name} has fewer choices`,
    );
}

for (const [command, released] of Object.entries(frozen('commands'))) {
  test(`every released way to call ${command} is still accepted, with the same defaults`, () => {
    const now = today[command];
    assert.ok(now, 'the command is gone');
    for (const [index, argument] of released.arguments.entries()) {
      assertKept(`argument ${index + 1}`, argument, now.arguments[index]);
    }
    for (const [flag, option] of Object.entries(released.flags)) assertKept(flag, option, now.flags[flag]);
    const added = [
      ...Object.entries(now.arguments).slice(released.arguments.length),
      ...Object.entries(now.flags).filter(([flag]) => !released.flags[flag]),
    ];
    assert.deepEqual(
      added.filter(([, { required }]) => required),
      [],
      'something new is required',
    );
  });
}
