import { COSTLY } from '../prices.js';
import { getProperty, getterOf, isObject, isView, ownKeys, TYPED_PROTOTYPE, uncurried } from './natives.js';
import { isTyped, sizeOf } from './sizes.js';

const NativeSet = Set;
const add = uncurried(Set.prototype.add);
const eachOfSet = uncurried(Set.prototype.forEach);
const eachOfMap = uncurried(Map.prototype.forEach);
const tagOf = uncurried(Object.prototype.toString);
const bufferOf = getterOf<ArrayBuffer>(TYPED_PROTOTYPE, 'buffer');
export const byteLength = getterOf<number>(ArrayBuffer.prototype, 'byteLength');

/** The size of all that `structuredClone` has made. */
export function cloneSize(clone: unknown): number {
  const found = new NativeSet<object>();
  let size = 0;
  const note = (value: unknown): void => {
    if (isObject(value)) add(found, value);
    else size += 1 + sizeOf(value);
  };
  note(clone);
  // A set's loop also visits what is added during it.
  eachOfSet(found, (value: object) => {
    size += COSTLY;
    if (isView(value)) return isTyped(value) ? note(bufferOf(value)) : undefined;
    const tag = tagOf(value);
    if (tag === '[object ArrayBuffer]') size += byteLength(value);
    if (tag === '[object Set]') eachOfSet(value, note);
    if (tag === '[object Map]') {
      eachOfMap(value, (item: unknown, key: unknown) => {
        note(item);
        note(key);
      });
    }
    const keys = ownKeys(value);
    for (let index = 0; index < keys.length; index++) note(getProperty(value, keys[index] as PropertyKey));
  });
  return size;
}
