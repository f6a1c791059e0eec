import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { seededRandom } from '../../../stats/random.js';
import { decodePng } from './decode-png.js';

test('every filter and colour type gives the pixels that were written', () => {
  const random = seededRandom(1);
  const image = new PNG({ width: 7, height: 5 });
  image.data = Buffer.from(image.data.map((_, at) => (at % 4 === 3 ? 255 : random.next() * 256)));
  for (const colorType of [2, 6]) {
    for (const filterType of [0, 1, 2, 3, 4]) {
      assert.deepEqual(decodePng(PNG.sync.write(image, { colorType, filterType })), image.data);
    }
  }
});
