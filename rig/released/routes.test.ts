import assert from 'node:assert/strict';
import { test } from 'node:test';
import { frozen } from './frozen.js';
import { internals } from './internals.js';

const { ROUTES, ACTIONS } = await internals.routes();
const { pages, forms } = frozen('routes');

/** What a parameter is called is no part of an address. */
const shapeOf = (path) => path.replace(/:\w+/g, ':');
const missingFrom = (routes, paths) =>
  paths.filter((path) => !routes.some((route) => shapeOf(route.path) === shapeOf(path)));

test('every released route is still served', () => assert.deepEqual(missingFrom(ROUTES, pages), []));

test('every released form is still taken', () => assert.deepEqual(missingFrom(ACTIONS, forms), []));
