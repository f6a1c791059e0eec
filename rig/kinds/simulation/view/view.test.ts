import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { parse } from 'parse5';
import { memoryBackend } from '../../../store/memory.js';
import { Store } from '../../../store/store.js';
import { isLibraryPath, LINKS_FILE, noLinks, pinsIn } from './pins.js';
import { loadView, renderView } from './view.js';

const view = (html, links?) => renderView(Buffer.from(html), links).toString();
const modeOf = (html) => parse(html.replace(/^\uFEFF/, '')).mode;
const CDN = 'https://unpkg.com/three@0.128.0/build/three.js';
const LINKS = { ...noLinks(), addresses: { [CDN]: 'lib/three@0.128.0/build/three.js' } };

test('the view keeps the doctype mode and every line number, whatever comes first', () => {
  const piece = fc.constantFrom(
    ...['<!DOCTYPE html>', '<!doctype html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">', '<html lang="en">'],
    ...['<!-- a\n<!doctype html> -->', '<!-->', '<!-- a --!>', '<?xml version="1.0"?>', '\r\n', ' ', '\n', 'text'],
  );
  const property = fc.property(fc.boolean(), fc.array(piece, { maxLength: 5 }), (bom, pieces) => {
    const html = `${bom ? '\uFEFF' : ''}${pieces.join('')}<script>mine()</script>`;
    const shown = view(html);
    assert.equal(modeOf(shown), modeOf(html));
    assert.equal(shown.split('\n').length, html.split('\n').length);
    assert.ok(shown.indexOf('localStorage') < shown.indexOf('mine()'));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('bytes that are not UTF-8 pass through, and UTF-16 is converted', () => {
  const tail = Buffer.from([0x3c, 0x70, 0x3e, 0xe9, 0xff]);
  assert.deepEqual(renderView(tail).subarray(-tail.length), tail);
  const page = '\uFEFF<!doctype html><p>ρ = 1000';
  assert.equal(renderView(Buffer.from(page, 'utf16le')).toString(), view(page));
  assert.match(view(page), /<!doctype html><meta charset="utf-8">/);
});

test('pinned addresses point at the copies, and the view says so', () => {
  const shown = view(`<script src="${CDN}" integrity="sha512-x"></script><script src="${CDN}.map"></script>`, LINKS);
  assert.match(shown, /<script src="\.\.\/lib\/three@0\.128\.0\/build\/three\.js" data-integrity=/);
  assert.ok(shown.includes(`${CDN}.map`));
  assert.match(shown, /pinned copies from npm: three@0\.128\.0/);
});

test('a library path cannot leave its folder or break out of the view', () => {
  for (const path of [
    'lib/../x.js',
    'lib/a/../../x',
    'lib//x',
    'lib/a"b.js',
    'lib/a\\b',
    'lib/a>.js',
    '/lib/a',
    'lib/.git',
  ]) {
    assert.equal(isLibraryPath(path), false, path);
  }
  const pins = { 'lib/@tweenjs/tween.js@18.6.4/dist/tween.umd.js': 'a', [LINKS_FILE]: 'b' };
  assert.deepEqual(pinsIn({ ...pins, thumbnail: 'c', 'lib/../x': 'd' }), pins);
});

test('pins from a hostile archive are refused as corrupt', async () => {
  const store = new Store(memoryBackend());
  const links = JSON.stringify({ ...noLinks(), addresses: { [CDN]: 'lib/"><script>' } });
  await assert.rejects(loadView(store, Buffer.from(''), { [LINKS_FILE]: await store.putBlob(links) }), {
    code: 'corrupt',
  });
});
