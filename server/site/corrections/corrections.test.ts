import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addScore, madeUpMeasure, madeUpRun } from '../../testing/made-up-run.js';
import { addressesOf, wordsOf } from '../../testing/markup.js';
import { correct, newStore, publicFiles, publish, serveSite } from '../../testing/site.js';
import { runDrawsPath } from '../paths.js';

test('a correction is on every page that it touches, with the old figure still readable', async (t) => {
  const store = newStore();
  const other = await madeUpRun(store, { models: { b: 'P' }, tasks: ['waves'] });
  const { run, draws } = await madeUpRun(store, { models: { a: 'PF' } });
  for (const each of [other.run, run]) await publish(store, each);
  const site = await serveSite(t, store, { public: true });
  const [, draw] = draws;
  await addScore(store, draw, {
    ...draw.score,
    artifact: await store.putBlob('another slice'),
    measures: { code: madeUpMeasure(true) },
  });
  assert.match(wordsOf(await site.text(`/runs/${run}`)), /1 of 2 passed/);
  await publish(store, run, { reason: 'An alias was missing.' });

  const touched = [
    '/',
    '/runs',
    '/gallery',
    '/corrections',
    `/runs/${run}`,
    runDrawsPath(run, 'a'),
    `/draws/${draw.id}`,
  ];
  for (const path of touched) {
    assert.match(
      wordsOf(await site.text(path)),
      /Correction, \d+ \w+ \d{4}\. An alias was missing\..*read “1 of 2 passed.*now reads “2 of 2 passed/,
      path,
    );
  }
  for (const path of [`/embed/${draw.id}`, '/feed.xml', `/api/runs/${run}`])
    assert.match(await site.text(path), /An alias was missing/, path);
  assert.doesNotMatch(await site.text(`/runs/${other.run}`), /alias/);
  const before = addressesOf(await site.text(`/runs/${run}`)).find((address) => address.includes('/versions/'));
  assert.match(wordsOf(await site.text(before)), /no longer stand.* 50% .*1 of 2 passed/);
  assert.match(wordsOf(await site.text(`/draws/${draw.id}`)), /Earlier scores.*code 4\/20/);
  assert.equal((await fetch(`${site.artifactUrl}/a/${draw.score.artifact}`)).status, 200);
});

test('what is withdrawn gives 410 with the reason, and no page quotes it', async (t) => {
  const store = newStore();
  const { run, draws } = await madeUpRun(store, { models: { a: 'PP' } });
  await publish(store, run);
  const sites = [await serveSite(t, store, { public: true }), await serveSite(t, store)];
  const [{ id, record, score }, kept] = draws;
  assert.match(await sites[0].text(`/draws/${id}`), /Slot 0/);
  await fetch(`${sites[0].artifactUrl}/a/${score.artifact}`);
  await correct(store, run, { reason: 'It named a person.', withdraw: [id] });

  for (const site of sites) {
    const blobs = [record.answer, score.artifact].map((hash) => `${site.siteUrl}/blobs/sha256/${hash}`);
    for (const url of [...blobs, `${site.artifactUrl}/a/${score.artifact}`]) {
      const response = await fetch(url);
      assert.deepEqual([response.status, /It named a person/.test(await response.text())], [410, true], url);
    }
    assert.match(wordsOf(await site.text(`/draws/${id}`)), /Withdrawal, .*It named a person.*Code: 20 of 20/);
    assert.match(await site.text(`/draws/${kept.id}`), /Slot 1/);
  }
  for (const { path, content } of await publicFiles(store, sites[0])) {
    assert.doesNotMatch(String(content), new RegExp(`Slot 0|/a/${score.artifact}`), path);
  }
});

test('a plan that is published ahead of its results is listed and in the feed', async (t) => {
  const store = newStore();
  const { run } = await madeUpRun(store, { models: { a: '--' } });
  await publish(store, run);
  const site = await serveSite(t, store, { public: true });
  for (const path of ['/runs', `/runs/${run}`]) assert.match(await site.text(path), /announced, no results yet/);
  assert.match(await site.text('/feed.xml'), /Planned: Made up/);
});
