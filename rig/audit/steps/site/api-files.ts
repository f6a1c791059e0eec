import { isAddedAfter } from '../../../boards/additions.js';
import type { Claim } from './claim.js';
import { type Differences, NUMBERS, quoted } from './differences.js';

type Members = Record<string, unknown>;

/** Objects whose members' names are data, so that one more is an added figure and not a later release's member. */
const KEYED_BY_DATA = new Set(['measures', 'passAtK', 'passAllK', 'record']);
const LINK = /^https:\/\/\w+\.invalid\//;

const isObject = (value: unknown): value is Members =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
/** A draw's scores stand beside its other members. */
const isScore = (value: unknown): boolean => isObject(value) && 'state' in value && 'points' in value;
const codeOf = (warning: unknown): string => String(isObject(warning) && warning.code);

/** Compares an API file as data, with what the records give. */
export function compareApiFile(found: Buffer, expected: Buffer, claim: Claim, differences: Differences): void {
  function compareMembers(given: Members, due: Members, path: string, name: string): void {
    for (const [member, value] of Object.entries(due)) {
      if (Object.hasOwn(given, member)) compare(given[member], value, `${path}.${member}`, member);
      else if (!isAddedAfter(claim.release, member)) differences.wrong(`${path}.${member} is missing.`);
    }
    for (const [member, value] of Object.entries(given)) {
      if (Object.hasOwn(due, member)) continue;
      const report = KEYED_BY_DATA.has(name) || isScore(value) ? differences.wrong : differences.unknown;
      report(`${path} has a member ${quoted(member)} that the records do not give.`);
    }
  }

  function compareItems(given: unknown[], due: unknown[], path: string): void {
    if (given.length !== due.length) {
      differences.wrong(`${path} has ${given.length} items where the records give ${due.length}.`);
    } else for (const [index, item] of due.entries()) compare(given[index], item, `${path}[${index}]`, '');
  }

  function compareWarnings(given: unknown[], due: unknown[]): void {
    const known = due.filter((warning) => !isAddedAfter(claim.release, codeOf(warning)));
    const codes = new Set(known.map(codeOf));
    const shared = given.filter((warning) => codes.has(codeOf(warning)));
    if (shared.length < given.length) differences.unknown('It has a warning that the records do not give.');
    compareItems(shared, known, '$.warnings');
  }

  function compare(given: unknown, due: unknown, path: string, name: string): void {
    if (given === due) return;
    if (isObject(given) && isObject(due)) compareMembers(given, due, path, name);
    else if (Array.isArray(given) && Array.isArray(due)) {
      if (path === '$.warnings') compareWarnings(given, due);
      else compareItems(given, due, path);
    } else if (isReworded(given, due, path))
      differences.notCompared('Warnings in other words, of which only the numbers were compared');
    else if (claim.hasAddresses || !LINK.test(String(due))) {
      differences.wrong(`${path} is ${quoted(given)} where the records give ${quoted(due)}.`);
    }
  }

  let parsed: unknown;
  try {
    parsed = JSON.parse(String(found));
  } catch {
    differences.wrong('It is not JSON.');
    return;
  }
  compare(parsed, JSON.parse(String(expected)), '$', '');
}

/** A warning's words may change from one release to the next. Its numbers may not. */
function isReworded(given: unknown, due: unknown, path: string): boolean {
  if (typeof given !== 'string' || !/^\$\.warnings\[\d+\]\.message$/.test(path)) return false;
  return String(given.match(NUMBERS)) === String(String(due).match(NUMBERS));
}
