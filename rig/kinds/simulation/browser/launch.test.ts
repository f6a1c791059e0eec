import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { tempFolder } from '../../../testing/folders.js';
import { launch } from './launch.js';
import { LIMITS } from './limits.js';

const STARTS = {
  'asks for a snap': [
    String.raw`printf 'It requires the chromium snap.\nInstall it with:\n\nsnap install chromium\n' >&2`,
    /it ended\. It said: "It requires the chromium snap\. Install it with: snap install chromium"$/,
  ],
  crashes: [
    'echo "[1:FATAL:main.cc] No ICU data" >&2; for n in 1 2 3 4 5; do echo "#$n 0x55d0" >&2; done',
    /It said: "\[1:FATAL:main\.cc\] No ICU data"$/,
  ],
  'has no sandbox': ['echo "No usable sandbox!" >&2; echo "#0 0x55d0" >&2', /Allow unprivileged user namespaces/],
  'never answers': ['echo No bus >&2; exec sleep 600', /Timeout \d+ms exceeded/, { silentSeconds: 0.01 }],
};

for (const [name, [script, message, limits]] of Object.entries(STARTS)) {
  test(`a browser that ${name} is refused with the cause`, async () => {
    const program = join(tempFolder({ chromium: `#!/bin/sh\n${script}\n` }), 'chromium');
    chmodSync(program, 0o755);
    await assert.rejects(launch(program, { ...LIMITS, ...limits }), { message });
  });
}
