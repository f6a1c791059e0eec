import { createHash } from 'node:crypto';
import { sha256 } from '../../../../records/hash.js';
import { decodeHtml } from '../../decode.js';
import type { Handover } from './handover.js';
import { meteredScripts } from './metered-scripts.js';
import { DRIVER, FUEL, METER } from './names.js';
import { UNITS_PER_SECOND } from './prices.js';

const DOCTYPE = /^(?:\s|<!--(?:(?!-->)[\s\S])*-->)*<!doctype[^>]*>/i;
/** A doctype further in than this is not looked for. */
const OPENING_LENGTH = 4096;

function seedWords(seed: string): number[] {
  // A digest, so that the page's random numbers tell nothing of the check's.
  const digest = Buffer.from(sha256(`frontier page ${seed}`), 'hex');
  return [0, 4, 8, 12].map((offset) => digest.readInt32BE(offset));
}

/** It only narrows the artifact policy, as a browser enforces both. */
function policyAllowing(scripts: string[]): string {
  const hashes = scripts.map((script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`);
  return `script-src ${hashes.join(' ')}; worker-src 'none'; require-trusted-types-for 'script'`;
}

export interface Metering {
  /** A browser bundle that installs the meter. */
  bundle: string;
  seed: string;
  budget: number;
  /** Handed to the bundle. */
  extra?: object;
}

/**
 * The artifact behind a policy that lets none of its own scripts run. The meter runs instrumented copies instead, when
 * it is told to. Throws `Refused` for a page that cannot be counted.
 */
export function meteredPage(artifact: Buffer, { bundle, seed, budget, extra }: Metering): Buffer {
  const scripts = meteredScripts(artifact);
  const handover: Handover = { scripts, seed: seedWords(seed), units: Math.round(budget * UNITS_PER_SECOND), ...extra };
  const data = JSON.stringify(JSON.stringify(handover)).replaceAll('<', '\\u003c');
  const meter = `'use strict';let ${FUEL}=-1;const {operations:${METER},driver:${DRIVER}}=((handover)=>{let exposed;
const expose=(parts)=>{exposed=parts};${bundle};return exposed})(JSON.parse(${data}));`;

  const html = decodeHtml(artifact);
  // Nothing of the page stands before the policy. Its doctype is repeated there, to keep its mode.
  const doctype = DOCTYPE.test(html.slice(0, OPENING_LENGTH)) ? '<!doctype html>' : '';
  const policy = `<meta http-equiv="Content-Security-Policy" content="${policyAllowing([meter, ...scripts])}">`;
  return Buffer.from(`${doctype}<meta charset="utf-8">${policy}<script>${meter}</script>${html}`);
}
