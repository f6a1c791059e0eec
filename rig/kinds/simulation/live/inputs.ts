import type { ArtifactPage } from '../browser/artifact-page.js';
import type { Gesture } from './inside/inspector.js';
import { ask } from './inspection.js';

/** One thing that a reader could do to the page. */
export interface Input {
  label: string;
  /** It could be how the simulation is started. A drag only looks so, while a camera glides to a stop. */
  mayStart: boolean;
  /** A form control on the page, which is expected to do something. Libraries listen for gestures unasked. */
  promised: boolean;
  use(): Promise<void>;
}

/** Frames that pass while an input is held, for pages that look at their controls once a frame. */
const HOLD_FRAMES = 2;

const GESTURES: { gesture: Gesture; label: string; mayStart: boolean; events: RegExp }[] = [
  { gesture: 'click', label: 'a click', mayStart: true, events: /^(click|(mouse|pointer)(down|up))$/ },
  { gesture: 'keys', label: 'keys', mayStart: true, events: /^key/ },
  { gesture: 'drag', label: 'a drag', mayStart: false, events: /^(mouse|pointer)(move|down)$/ },
  { gesture: 'wheel', label: 'the wheel', mayStart: false, events: /^wheel$/ },
];

/** The page's controls, then the gestures that it listens for. They work only on this page. */
export async function findInputs(page: ArtifactPage): Promise<Input[]> {
  const widgets = (await ask(page, 'widgets')).map(({ label, isButton, native }, index) => ({
    label,
    mayStart: isButton,
    promised: native,
    async use(): Promise<void> {
      await ask(page, 'operate', index);
      await page.step(HOLD_FRAMES, { unseen: true });
    },
  }));
  const heard = await page.listenedEvents();
  const gestures = GESTURES.filter(({ events }) => heard.some((type) => events.test(type))).map(
    ({ gesture, label, mayStart }) => ({
      label,
      mayStart,
      promised: false,
      async use(): Promise<void> {
        await ask(page, 'begin', gesture);
        await page.step(HOLD_FRAMES, { unseen: true });
        await ask(page, 'finish', gesture);
      },
    }),
  );
  return [...widgets, ...gestures];
}
