import type { Store } from '../../../../store/store.js';
import { decodeExactly } from '../../decode.js';
import { type Files, LINKS_FILE_2 } from '../../view/pins.js';
import { addressesIn } from '../../view/v2/addresses.js';
import { LIBRARY_TYPES } from '../../view/v2/policy.js';
import { type LibraryPinner, openShelf } from '../pin.js';
import type { Registry } from '../registry.js';
import type { Shelf } from '../shelf.js';
import { parseCdnAddress } from './cdn.js';
import { namedIn } from './named.js';

const PINNABLE = new RegExp(`\\.(${Object.keys(LIBRARY_TYPES).join('|')})$`);

function textOf(original: Buffer): string {
  const { text, encoding } = decodeExactly(original);
  return encoding === 'latin1' ? original.toString() : text;
}

export function namesLibrary(original: Buffer): boolean {
  const page = textOf(original);
  // The second finds a folder in an import map.
  return namedIn(page).length > 0 || addressesIn(page).some(parseCdnAddress);
}

/** Pins for `view/2`: scripts, stylesheets, fonts and the pictures and data in the same packages. */
export function libraryPinner(store: Store, registry?: Registry): LibraryPinner {
  let shelf: Promise<Shelf> | undefined;
  return {
    async pin(original) {
      if (!namesLibrary(original)) return {};
      shelf ??= openShelf(store, registry, PINNABLE);
      const { resolvePage } = await import('./resolve.js');
      const page = textOf(original);
      const pins = await resolvePage(await shelf, page, namedIn(page));
      const files: Files = { [LINKS_FILE_2]: await store.putBlob(JSON.stringify(pins.links)) };
      for (const [path, bytes] of pins.files) files[path] = await store.putBlob(bytes);
      return files;
    },
  };
}
