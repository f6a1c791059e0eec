import { CALL, COSTLY, MATRIX, TYPED_ARRAY } from '../prices.js';
import { byteLength, cloneSize } from './clone-size.js';
import { argument, ceil, floor, getterOf, min } from './natives.js';
import { keyCount, sizeOf, sizeOfAll } from './sizes.js';
import * as tariffs from './tariffs.js';

const { after, before, byArguments, byDraining, byKey, byKeys, byList, byRange, byResult, byVisits, flat, free } =
  tariffs;

const setSize = getterOf<number>(Set.prototype, 'size');

/** By names with spaces between them. `*` stands for the owner's other methods. */
type Prices = Record<string, tariffs.Tariff>;

const LISTS: Prices = {
  'at keys values entries Symbol.iterator': free,
  slice: byResult,
  fill: byRange(1),
  copyWithin: byRange(1),
  indexOf: tariffs.byDistance,
  flat: tariffs.byNesting,
  'sort toSorted': tariffs.bySorting,
  'some every find findIndex findLast findLastIndex': byVisits,
  'forEach reduce reduceRight': before(sizeOf),
};
const KEYED: Prices = { 'get set has add delete': byKey, forEach: byVisits, '*': flat() };
const MATRICES: Prices = { '*': before((_, args) => MATRIX + sizeOfAll(args)) };
const FILTERS: Prices = { getFrequencyResponse: tariffs.bySize(MATRIX) };
const ITERATORS: Prices = { '*': flat(CALL) };

/** The built-ins that do not cost 20 and 1 for each element of their receiver, their arguments and their result. */
export const PRICE_LIST: Record<string, Prices> = {
  Math: {
    'abs ceil clz32 floor fround f16round imul max min round sign sqrt trunc': free,
    'pow atan2': tariffs.binary,
    hypot: flat(),
    sumPrecise: byDraining(CALL),
    '*': tariffs.unary,
  },
  globalThis: { 'isNaN isFinite': free, structuredClone: after(cloneSize) },
  Number: { 'isFinite isInteger isNaN isSafeInteger': free },
  Array: { isArray: free, from: after((list) => CALL * keyCount(list)) },
  'Array.prototype': {
    ...LISTS,
    'push pop': free,
    // Short queues lose their head in place, and long ones are moved in blocks.
    shift: before((list) => floor(sizeOf(list) / 64)),
    splice: tariffs.bySplice,
  },
  // A view is charged by its constructor.
  'TypedArray.prototype': { ...LISTS, subarray: free, set: byList(0) },
  ArrayBuffer: { isView: free },
  'ArrayBuffer.prototype': {
    slice: after((copy) => ceil(byteLength(copy) / 8)),
    '*': before((buffer) => ceil(byteLength(buffer) / 8)),
  },
  'DataView.prototype': { '*': free },
  'String.prototype': {
    'at charAt charCodeAt codePointAt toString valueOf': free,
    'slice substring substr': byResult,
    'startsWith endsWith Symbol.iterator': byArguments,
    indexOf: tariffs.byDistance,
    flat: tariffs.byNesting,
  },
  'Map.prototype': KEYED,
  'WeakMap.prototype': KEYED,
  'WeakSet.prototype': KEYED,
  'Set.prototype': {
    ...KEYED,
    'union intersection difference symmetricDifference': after((set, self) => COSTLY * (setSize(set) + setSize(self))),
    'isSubsetOf isSupersetOf isDisjointFrom': before((self) => COSTLY * setSize(self)),
  },
  Map: { groupBy: byDraining(COSTLY) },
  Object: {
    'is hasOwn getPrototypeOf setPrototypeOf defineProperty getOwnPropertyDescriptor': flat(),
    'fromEntries groupBy': byDraining(COSTLY),
    entries: after((entries) => COSTLY * sizeOf(entries)),
    '*': byKeys,
  },
  'Object.prototype': { valueOf: free, '*': flat() },
  'Function.prototype': { call: free, apply: byList(1), bind: tariffs.byBoundArguments },
  Reflect: { apply: byList(2), construct: byList(1), ownKeys: byResult, '*': flat() },
  Atomics: { '*': flat() },
  'Iterator.prototype': {
    'Symbol.iterator': free,
    'map filter flatMap reduce forEach some every find': byVisits,
    drop: before((_, args) => {
      const count = argument(args, 0);
      return typeof count === 'number' && count >= 0 ? floor(min(count, 2 ** 32)) : 2 ** 32;
    }),
  },
  MapIterator: ITERATORS,
  SetIterator: ITERATORS,
  StringIterator: ITERATORS,
  IteratorHelper: ITERATORS,
  'DOMMatrix.prototype': MATRICES,
  'DOMMatrixReadOnly.prototype': MATRICES,
  'DOMPointReadOnly.prototype': MATRICES,
  'SVGMatrix.prototype': MATRICES,
  'SVGPoint.prototype': { matrixTransform: flat(TYPED_ARRAY) },
  'BiquadFilterNode.prototype': FILTERS,
  'IIRFilterNode.prototype': FILTERS,
};
