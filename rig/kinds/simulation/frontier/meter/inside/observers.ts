// The browser would call these observers at a moment of its own choosing, when the page's code may not run. Pages
// size their canvas from them, so stand-ins report when the meter says.
import { apply, bareTable, replace } from './natives.js';
import { report } from './page-errors.js';

const watches = bareTable<{ observer: Observer; target: Element }>();
let lastId = 0;

function entryFor(target: Element): object {
  const contentRect = new DOMRect(0, 0, target.clientWidth, target.clientHeight);
  const size = [{ inlineSize: contentRect.width, blockSize: contentRect.height }];
  const sizes = { contentBoxSize: size, borderBoxSize: size, devicePixelContentBoxSize: size };
  return { target, contentRect, ...sizes, isIntersecting: true, intersectionRatio: 1 };
}

class Observer {
  constructor(readonly callback: () => void) {}

  observe(target: Element): void {
    watches[++lastId] = { observer: this, target };
  }

  unobserve(target?: Element): void {
    for (const id in watches) {
      if (watches[id]?.observer === this && (!target || watches[id]?.target === target)) delete watches[id];
    }
  }

  disconnect(): void {
    this.unobserve();
  }
}

export function notifyObservers(): void {
  for (const id in watches) {
    const watch = watches[id];
    try {
      if (watch) apply(watch.observer.callback, watch.observer, [[entryFor(watch.target)], watch.observer]);
    } catch (error) {
      report(error);
    }
  }
}

export function holdObservers(): void {
  replace(globalThis, 'ResizeObserver', Observer);
  replace(globalThis, 'IntersectionObserver', Observer);
}
