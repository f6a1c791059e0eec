import { COSTLY, TYPED_ARRAY } from '../prices.js';
import { spend } from './counter.js';
import {
  apply,
  argument,
  construct,
  defineProperty,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  getterOf,
  isObject,
  type Method,
  NativeProxy,
  ownKeys,
  replace,
  TYPED_PROTOTYPE,
} from './natives.js';
import { noteProxy, sizeOfAll, typedLength } from './sizes.js';

const bufferOf = getterOf<ArrayBuffer>(TYPED_PROTOTYPE, 'buffer');
const standIns = new Map<unknown, Method>();

/** Gives `standIn` the place of a native constructor: its statics, its prototype, and the way back from that. */
export function inPlaceOf(native: Method, standIn: Method): Method {
  // Some constructors go by two names.
  const earlier = standIns.get(native);
  if (earlier) return earlier;
  for (const key of ownKeys(native)) {
    const descriptor = getOwnPropertyDescriptor(native, key);
    if (descriptor && key !== 'length') defineProperty(standIn, key, descriptor);
  }
  replace(native.prototype, 'constructor', standIn);
  standIns.set(native, standIn);
  return standIn;
}

/** A constructor inherits from its parent, which would otherwise lead back to a native one. */
export function linkStandIns(): void {
  for (const [native, standIn] of standIns) {
    const parent = getPrototypeOf(native as Method);
    if (parent !== Function.prototype) Object.setPrototypeOf(standIn, standIns.get(parent) ?? parent);
  }
}

export function chargingTypedArray(native: Method): Method {
  return inPlaceOf(native, function standIn(...args) {
    const target: unknown = new.target;
    const array = construct(native, args, target === standIn ? native : (target as Method));
    const source = argument(args, 0);
    spend(isObject(source) && source === bufferOf(array) ? COSTLY : TYPED_ARRAY - COSTLY + typedLength(array));
    return array;
  });
}

export function chargingConstructor(native: Method): Method {
  return inPlaceOf(native, function standIn(...args) {
    const target: unknown = new.target;
    spend(sizeOfAll(args));
    return target
      ? construct(native, args, target === standIn ? native : (target as Method))
      : apply(native, this, args);
  });
}

export function watchProxies(): void {
  const { revocable } = NativeProxy;
  function WatchedProxy(target: object, traps: object): object {
    const proxy = new NativeProxy(target, traps);
    noteProxy(proxy);
    return proxy;
  }
  WatchedProxy.revocable = (target: object, traps: object): object => {
    const made = revocable(target, traps);
    noteProxy(made.proxy);
    return made;
  };
  replace(globalThis, 'Proxy', WatchedProxy);
}
