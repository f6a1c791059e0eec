// What passes between the rig and the scripts of this folder, which run inside the page before its own.

export interface Sighting {
  kind: 'error' | 'blocked' | 'script' | 'dialog';
  text: string;
  line?: number;
}

export interface Progress {
  frame: number;
  looping: boolean;
  sightings: Sighting[];
}

export interface Driver {
  /** Lets the browser finish what follows loading, such as layout observers and decoding images. */
  settle(): Promise<Progress>;
  /** May return early, so that the watchdog can tell many slow frames from one endless one. */
  stepTo(frame: number, unseen?: boolean): Promise<Progress>;
}

export interface Handover {
  /** 64 hex digits. */
  seed: string;
  workerClock: string;
  driver?: Driver;
}

/** The key that marks messages between the page's clock and a worker's. */
export const TICK = 'keepbench:tick';
