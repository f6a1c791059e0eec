export const FRAME_MS = 1000 / 60;

// Not zero, as no real page starts at zero, and some treat a time of zero as "not started".
const START_MS = 100;
const EPOCH = Date.UTC(2025, 0, 1, 12);
// A page that waits by reading the clock in a loop would never get out, so past this many readings time creeps on.
const FREE_READINGS = 20_000;
const CREEP_MS = 0.005;

export function timeOfFrame(frame: number): number {
  return START_MS + frame * FRAME_MS;
}

/** The time that the page sees, through `performance` and `Date`. */
export class VirtualTime {
  now = START_MS;
  private readings = 0;

  moveTo(time: number): void {
    if (time > this.now) this.now = time;
    this.readings = 0;
  }

  install(): void {
    const read = (): number => {
      if (++this.readings > FREE_READINGS) this.now += CREEP_MS;
      return this.now;
    };
    const readDate = (): number => Math.floor(EPOCH + read());
    const RealDate = Date;

    performance.now = read;
    Object.defineProperty(performance, 'timeOrigin', { value: EPOCH });
    Object.defineProperty(Event.prototype, 'timeStamp', { get: read });
    RealDate.now = readDate;
    globalThis.Date = new Proxy(RealDate, {
      apply: () => new RealDate(readDate()).toString(),
      construct: (_, parts, newTarget) => Reflect.construct(RealDate, parts.length ? parts : [readDate()], newTarget),
    });
  }
}
