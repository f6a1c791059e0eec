import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkOf, page } from '../../../testing/pages.js';

const pointsOf = (html) => checkOf(html, 'syntax').points;

test('a syntax error is reported with its line', () => {
  const { points, evidence } = checkOf(page('go();\nconst = 1;'), 'syntax');
  assert.deepEqual({ points, evidence }, { points: 0, evidence: [{ line: 7, text: 'Unexpected token: const = 1;' }] });
});

test('each script is read in its own mode', () => {
  assert.equal(pointsOf(page('with (Math) x = 010;')), 2);
  assert.equal(pointsOf(page('import x from "x";')), 0);
  assert.equal(pointsOf(page('return;')), 0);
  assert.equal(pointsOf(page('go();', '<script type="module">with (Math) x = 1;</script>')), 0);
  assert.equal(pointsOf(page('go();', '<p onclick="return a &amp;&amp; b" only="}">')), 2);
  assert.equal(pointsOf(page('go();', '<p onclick="go(">')), 0);
});

test('data, shaders and import maps are not JavaScript', () => {
  for (const type of ['importmap', 'application/json', 'x-shader/x-vertex']) {
    assert.equal(pointsOf(page('go();', `<script type="${type}">{ "a": 1, "b": 2 } void main()</script>`)), 2, type);
  }
});

test('classic scripts share their names, and modules do not', () => {
  assert.equal(pointsOf(page('let a;', '<script>const { a } = b;</script>')), 0);
  assert.equal(pointsOf(page('var a;', '<script>let a;</script>')), 0);
  assert.equal(pointsOf(page('const top = 0;')), 0);
  assert.equal(pointsOf(page('var a;', '<script>var a;</script>')), 2);
  assert.equal(pointsOf(page('let a;', '<script type="module">let a, top;</script>')), 2);
});

test('a script ends where a browser ends it', () => {
  assert.equal(pointsOf(page('x = "</script>";')), 0);
  assert.equal(pointsOf(page('x = "<\\/script>" + "</html>"; if (a < b) go("🌊");')), 2);
  assert.equal(pointsOf('<!DOCTYPE html><script>go();'), 0);
});

test('a page with no script earns no points for syntax', () => {
  assert.equal(pointsOf(page(' ')), 0);
});
