import type { Gesture } from './inspector.js';
import { stages } from './layout.js';

// Events are made here rather than by the browser, whose pointer would also change the page's hover styles.

const DRAG_PIXELS = 60;
const KEYS = [
  { key: ' ', code: 'Space', keyCode: 32 },
  { key: 'Enter', code: 'Enter', keyCode: 13 },
  { key: 'ArrowUp', code: 'ArrowUp', keyCode: 38 },
  { key: 'ArrowRight', code: 'ArrowRight', keyCode: 39 },
  { key: 'w', code: 'KeyW', keyCode: 87 },
  { key: 'd', code: 'KeyD', keyCode: 68 },
];

/** The middle of the picture, or a point `offset` away, with the element that a pointer there would reach. */
function aim(offset: number): { target: EventTarget; where: MouseEventInit } {
  const { left, top, right, bottom } =
    stages()[0]?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
  const x = (Math.max(left, 0) + Math.min(right, innerWidth)) / 2;
  const y = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
  const hit = document.elementFromPoint(x, y);
  const target = (hit?.closest('a, input, label') ? null : hit) ?? document;
  return {
    target,
    where: { clientX: x + offset, clientY: y + offset / 2, bubbles: true, cancelable: true, view: window },
  };
}

function pointer(phase: 'move' | 'down' | 'up', offset: number, held: boolean): void {
  const { target, where } = aim(offset);
  const init = { ...where, buttons: held ? 1 : 0, movementX: offset };
  target.dispatchEvent(
    new PointerEvent(`pointer${phase}`, { ...init, pointerId: 1, pointerType: 'mouse', isPrimary: true }),
  );
  target.dispatchEvent(new MouseEvent(`mouse${phase}`, init));
}

function keys(type: string): void {
  for (const key of KEYS) {
    (document.activeElement ?? document).dispatchEvent(
      new KeyboardEvent(type, { ...key, bubbles: true, cancelable: true }),
    );
  }
}

export function begin(gesture: Gesture): void {
  if (gesture === 'keys') {
    keys('keydown');
    keys('keypress');
  } else if (gesture === 'wheel') {
    const { target, where } = aim(0);
    target.dispatchEvent(new WheelEvent('wheel', { ...where, deltaY: 120 }));
  } else {
    pointer('move', 0, false);
    pointer('down', 0, true);
    if (gesture === 'drag') for (const share of [0.5, 1]) pointer('move', DRAG_PIXELS * share, true);
  }
}

export function finish(gesture: Gesture): void {
  if (gesture === 'keys') keys('keyup');
  if (gesture === 'drag') pointer('up', DRAG_PIXELS, false);
  if (gesture === 'click') {
    pointer('up', 0, false);
    const { target, where } = aim(0);
    target.dispatchEvent(new MouseEvent('click', where));
  }
}
