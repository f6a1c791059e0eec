import { inPlaceOf } from './constructors.js';
import { now } from './counter.js';
import {
  apply,
  argument,
  builtIn,
  construct,
  defineProperty,
  floor,
  getterOf,
  type Method,
  replace,
  toText,
} from './natives.js';
import { flat } from './tariffs.js';

const EPOCH = Date.UTC(2025, 0, 1, 12);
const today = (): number => floor(EPOCH + now());
const nothing = (): undefined => undefined;

/** Getters that would tell the real time, or something else of the machine or of the tab's earlier pages. */
const MASKED: [owner: string, name: string, read: () => unknown][] = [
  ['Event.prototype', 'timeStamp', now],
  ['AnimationTimeline.prototype', 'currentTime', now],
  ['Animation.prototype', 'currentTime', () => 0],
  ['Animation.prototype', 'startTime', () => 0],
  ['BaseAudioContext.prototype', 'currentTime', () => 0],
  ['PerformanceEntry.prototype', 'startTime', () => 0],
  ['File.prototype', 'lastModified', () => EPOCH],
  ['File.prototype', 'lastModifiedDate', nothing],
  ['Notification.prototype', 'timestamp', () => EPOCH],
  ['Document.prototype', 'lastModified', () => '01/01/2025 12:00:00'],
  ['Navigator.prototype', 'hardwareConcurrency', () => 1],
  ['Navigator.prototype', 'deviceMemory', () => 4],
  ['Navigator.prototype', 'connection', nothing],
  ['Navigator.prototype', 'scheduling', nothing],
  ['History.prototype', 'length', () => 1],
  ['History.prototype', 'state', () => null],
];

function replaceDate(): void {
  const NativeDate = Date as unknown as Method;
  Date.now = today;
  const standIn = inPlaceOf(NativeDate, function (...parts) {
    const target: unknown = new.target;
    if (!target) return toText(construct(NativeDate, [today()]));
    return construct(NativeDate, parts.length > 0 ? parts : [today()], target as Method);
  });
  replace(globalThis, 'Date', standIn);
}

/** Given no date, these format the present one. */
function replaceDateFormats(): void {
  const { prototype } = Intl.DateTimeFormat;
  const formatOf = getterOf<Method>(prototype, 'format');
  const withDate = (format: Method): Method =>
    function (...args) {
      const date = argument(args, 0);
      return apply(format, this, [date === undefined ? today() : date]);
    };
  replace(prototype, 'formatToParts', withDate(prototype.formatToParts as Method));
  defineProperty(prototype, 'format', {
    get(this: unknown) {
      return withDate(formatOf(this));
    },
  });
}

function replacePerformance(): void {
  const none = (): never[] => [];
  replace(globalThis, 'performance', {
    now: flat()(now),
    timeOrigin: EPOCH,
    mark: nothing,
    measure: nothing,
    clearMarks: nothing,
    clearMeasures: nothing,
    getEntries: none,
    getEntriesByName: none,
    getEntriesByType: none,
  });
  replace(builtIn('PerformanceObserver.prototype'), 'observe', nothing);
}

/** Leaves the page no clock but the count, and no sight of the garbage collector. */
export function hideClocks(): void {
  replaceDate();
  replaceDateFormats();
  replacePerformance();
  for (const [path, name, get] of MASKED) {
    const owner = builtIn(path);
    if (owner) defineProperty(owner, name, { get, set: nothing });
  }
  for (const name of ['Temporal', 'navigation', 'SharedArrayBuffer']) Reflect.deleteProperty(globalThis, name);
  for (const name of ['loadTimes', 'csi']) replace(builtIn('chrome'), name, nothing);
  replace(SVGSVGElement.prototype, 'getCurrentTime', () => 0);
  replace(AnimationEffect.prototype, 'getComputedTiming', () => ({}));
  replace(globalThis, 'WeakRef', function StrongRef(this: { deref(): unknown }, target: unknown) {
    this.deref = () => target;
  });
  // Every message would cross to the rig, and `console.memory` is the machine's.
  replace(globalThis, 'console', Object.fromEntries(Object.keys(console).map((name) => [name, nothing])));
  // The one thing that a tab keeps from its last page.
  window.name = '';
}
