import assert from 'node:assert/strict';
import { PassThrough } from 'node:stream';
import { test } from 'node:test';
import { pipeTransport } from './pipe.js';

test('messages arrive whole and in order wherever the pipe cuts them, and before its end', async () => {
  const messages = [{ id: 1, text: 'é水🙂' }, { id: 2 }, { id: 3, text: '\0' }];
  const bytes = Buffer.from(messages.map((message) => `${JSON.stringify(message)}\0`).join(''));
  for (let size = 1; size <= bytes.length; size++) {
    const answers = new PassThrough();
    const got = [];
    const transport = Object.assign(pipeTransport(new PassThrough(), answers), { onmessage: (each) => got.push(each) });
    for (let at = 0; at < bytes.length; at += size) answers.write(bytes.subarray(at, at + size));
    answers.end();
    await new Promise((onclose) => Object.assign(transport, { onclose }));
    assert.deepEqual(got, messages);
  }
});
