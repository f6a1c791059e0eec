import { chargingConstructor, chargingTypedArray, linkStandIns, watchProxies } from './constructors.js';
import {
  getOwnPropertyDescriptor,
  getPrototypeOf,
  isObject,
  type Method,
  ownKeys,
  TYPED_PROTOTYPE,
} from './natives.js';
import { PRICE_LIST } from './price-list.js';
import { bySize, free, onAnyList, type Tariff } from './tariffs.js';

/** The engine's fast paths rest on these being its own. They handle no list, or do it through a charged method. */
const PLAIN_CONSTRUCTORS =
  /^(?:Object|Function|Array|Number|Boolean|String|Symbol|Promise|RegExp|Date|Iterator|Proxy|DataView|ArrayBuffer|(?:Weak)?(?:Map|Set)|\w*Error)$/;
const NAMESPACES = /^(?:Math|JSON|Reflect|Atomics|Intl|CSS)$/;
const DEFAULT_TARIFF = bySize(1);

type Change = [owner: object, key: PropertyKey, make: () => Method];

function tariffsOf(ownerName: string): (key: PropertyKey) => Tariff {
  const prices = Object.hasOwn(PRICE_LIST, ownerName) ? PRICE_LIST[ownerName] : undefined;
  if (!prices) return () => DEFAULT_TARIFF;
  const byName = new Map(
    Object.entries(prices).flatMap(([names, tariff]) => names.split(' ').map((name) => [name, tariff])),
  );
  return (key) =>
    byName.get(typeof key === 'symbol' ? String(key.description) : String(key)) ?? byName.get('*') ?? DEFAULT_TARIFF;
}

function findChanges(owner: object, ownerName: string, changes: Change[], seen: Set<unknown>): void {
  if (seen.has(owner)) return;
  seen.add(owner);
  const tariffOf = tariffsOf(ownerName);
  for (const key of ownKeys(owner)) {
    const { value, writable } = getOwnPropertyDescriptor(owner, key) ?? {};
    if (!writable || key === 'constructor' || key === 'prototype' || !isObject(value)) continue;
    const name = String(key);
    if (typeof value !== 'function') {
      if (NAMESPACES.test(name)) findChanges(value, name, changes, seen);
    } else if (/^(?:[A-Z]|webkitURL)/.test(name) && typeof key === 'string') {
      if (!value.prototype) continue;
      // Its own name, as it may have been reached by an older one.
      findChanges(value, value.name, changes, seen);
      findChanges(value.prototype, `${value.name}.prototype`, changes, seen);
      const charging = getPrototypeOf(value.prototype) === TYPED_PROTOTYPE ? chargingTypedArray : chargingConstructor;
      if (!PLAIN_CONSTRUCTORS.test(name)) changes.push([owner, key, () => charging(value as Method)]);
    } else if (tariffOf(key) !== free) {
      const charged = tariffOf(key)(value as Method);
      const method = owner === Array.prototype ? onAnyList(charged) : charged;
      changes.push([owner, key, () => method]);
    }
  }
}

/** Prototypes that have no name on the window. That of arrays' iterators is left, or every `for...of` would crawl. */
function namelessOwners(): Record<string, object | null> {
  const helper = ([].values() as { drop?(count: number): object }).drop?.(0);
  return {
    TypedArray: getPrototypeOf(Int8Array),
    'TypedArray.prototype': TYPED_PROTOTYPE,
    MapIterator: getPrototypeOf(new Map().keys()),
    SetIterator: getPrototypeOf(new Set().keys()),
    StringIterator: getPrototypeOf(''[Symbol.iterator]()),
    IteratorHelper: helper ? getPrototypeOf(helper) : null,
  };
}

/** Makes every built-in function charge for itself, except those that the price list has as free. */
export function chargeBuiltIns(): void {
  const changes: Change[] = [];
  const seen = new Set<unknown>();
  for (const [name, owner] of Object.entries(namelessOwners())) if (owner) findChanges(owner, name, changes, seen);
  findChanges(globalThis, 'globalThis', changes, seen);
  for (const [owner, key, make] of changes) (owner as Record<PropertyKey, unknown>)[key] = make();
  linkStandIns();
  watchProxies();
}
