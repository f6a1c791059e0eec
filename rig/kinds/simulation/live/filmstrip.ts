import { constants } from 'node:zlib';
import { PNG } from 'pngjs';
import type { Picture } from '../browser/picture.js';

const THUMBNAIL = { width: 400, height: 300 };
const FILM_FRAME = { width: 320, height: 240 };
const RGB = 2;
const SUB_FILTER = 1;

/** Each pixel is the mean of the two by two that start where it falls, which suits a reduction of 2 to 2.5. */
function shrinkInto(target: PNG, left: number, picture: Picture, width: number): void {
  const { pixels } = picture;
  const scale = picture.width / width;
  const row = picture.width * 4;
  for (let y = 0; y < target.height; y++) {
    for (let x = 0; x < width; x++) {
      let from = Math.floor(y * scale) * row + Math.floor(x * scale) * 4;
      let to = (y * target.width + left + x) * 3;
      for (const end = from + 3; from < end; from++) {
        const upper = (pixels[from] ?? 0) + (pixels[from + 4] ?? 0);
        const lower = (pixels[from + row] ?? 0) + (pixels[from + row + 4] ?? 0);
        target.data[to++] = (upper + lower + 2) >> 2;
      }
    }
  }
}

function sideBySide(pictures: Picture[], { width, height }: typeof THUMBNAIL): Buffer {
  const strip = new PNG({ width: width * pictures.length, height });
  for (const [index, picture] of pictures.entries()) shrinkInto(strip, index * width, picture, width);
  return PNG.sync.write(strip, {
    colorType: RGB,
    inputColorType: RGB,
    inputHasAlpha: false,
    filterType: SUB_FILTER,
    deflateLevel: 4,
    deflateStrategy: constants.Z_FILTERED,
  });
}

export function thumbnail(picture: Picture): Buffer {
  return sideBySide([picture], THUMBNAIL);
}

export function filmstrip(pictures: Picture[]): Buffer {
  return sideBySide(pictures, FILM_FRAME);
}
