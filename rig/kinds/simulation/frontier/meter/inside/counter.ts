import { UNITS_PER_MILLISECOND } from '../prices.js';
import { RULES } from '../rules.js';
import { min } from './natives.js';

declare let $kb$fuel: number;

/** The fuel is handed out in portions that stay small integers, which the engine handles without allocating. */
const PORTION = 1_000_000_000;
/** Thrown at the page. Catching it is no use: the next charge throws it again. */
export const STOP = 'The rig has stopped this page.';

/** A stretch in which the page's code may run. Outside one, every function of the page throws as it is entered. */
export interface Account {
  limit: number;
  /** The units spent, and the fuel. */
  granted: number;
  overrun: string;
  /** During reset, step and state. */
  isTrial: boolean;
  broke: string | null;
  /** What the clock read at the start, in milliseconds. */
  epoch: number;
  /** The fuel, kept here while the account is not the open one. */
  fuel: number;
}

export function newAccount(limit: number, overrun: string, isTrial = false, epoch = 0): Account {
  return { limit, granted: 0, overrun, isTrial, broke: null, epoch, fuel: 0 };
}

const CLOSED = newAccount(0, STOP);
CLOSED.broke = STOP;
let open = CLOSED;

/** Makes `account` the one that is charged, or none, and gives back the one that was. */
export function switchTo(account: Account = CLOSED): Account {
  const previous = open;
  previous.fuel = $kb$fuel;
  open = account;
  $kb$fuel = account.broke === null ? account.fuel : -1;
  return previous;
}

export function spentBy(account: Account): number {
  return account.granted - (account === open ? $kb$fuel : account.fuel);
}

/** The page's clock, in milliseconds. */
export function now(): number {
  return open.epoch + spentBy(open) / UNITS_PER_MILLISECOND;
}

export function inTrial(): boolean {
  return open.isTrial;
}

/** Ends the open account for good. */
export function noteBroken(rule: string): void {
  const spent = spentBy(open);
  if (open.broke === null) {
    open.broke = rule;
    open.granted = spent - 1;
  }
  $kb$fuel = -1;
}

export function breakRule(rule: string): never {
  noteBroken(rule);
  throw STOP;
}

function settle(units: number): void {
  const spent = spentBy(open) + units;
  if (open.broke !== null || !(spent <= open.limit)) breakRule(open.overrun);
  $kb$fuel = min(PORTION, open.limit - spent) | 0;
  open.granted = spent + $kb$fuel;
}

/** Called by instrumented code that has run out of fuel. */
export function refill(): void {
  settle(0);
}

/** `units` is a whole number. */
export function spend(units: number): void {
  if (units < 0) breakRule(RULES.tampering);
  if (units <= $kb$fuel) $kb$fuel = ($kb$fuel - units) | 0;
  else settle(units);
}
