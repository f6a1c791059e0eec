import type { Handover } from '../../../browser/inside/driver.js';
import { takeOverPage } from '../../../browser/inside/take-over.js';
import { Workers } from '../../../browser/inside/workers.js';
import { watchDevices } from './devices.js';
import { watchLettering } from './lettering.js';
import { installStandIns, watchMessages } from './stand-ins.js';

declare const handover: Handover;

const MOST_WAITS = 10;
/** A chain of promises that is longer than this goes on beside the next frame. */
const PROMISE_TURNS = 200;

/** Chromium paints between any two tasks, however urgent, once it has waited a while. So frames share one task. */
async function letPromisesRun(): Promise<void> {
  for (let turn = 0; turn < PROMISE_TURNS; turn++) await undefined;
}

// A frame inside the page has an origin of its own and cannot be stepped from here, so it keeps the real clock.
if (window === top) {
  const workers = new Workers(null);
  const lettering = watchLettering();
  const driver = takeOverPage(handover, {
    workers,
    queuesWork: watchMessages(),
    beforeFrame: lettering.newFrame,
    betweenFrames: letPromisesRun,
  });
  const { settle } = driver;
  const { fonts } = document;
  const fetched = performance.getEntriesByType.bind(performance, 'resource');
  installStandIns();

  handover.driver = Object.assign(driver, {
    lettering: lettering.list,
    deviceWanted: watchDevices(),
    loosenWorkers: () => workers.loosen(),
    /** Fonts and modules that come after the load event come in real time, which the virtual clock would outrun. */
    async settle() {
      let known = fetched().length;
      const progress = await settle();
      for (let wait = 0; wait < MOST_WAITS && (fetched().length > known || fonts.status === 'loading'); wait++) {
        known = fetched().length;
        await fonts.ready;
        progress.sightings.push(...(await settle()).sightings);
      }
      return progress;
    },
  });
}
