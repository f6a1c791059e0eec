import type { MeasuredCheck, MeasuredTrial } from 'keepbench';
import { catalogue } from './glasses.js';
import type { Lens, Params } from './lens.js';
import { blurOf } from './trace.js';

interface Brief
  extends Pick<Params, 'focalLength' | 'length' | 'clearance' | 'maxRadius' | 'minGlass' | 'maxElements' | 'funds'> {
  fNumber: number;
  widest: number;
  pupilInFront?: true;
  /** In micrometres. */
  nothing: number;
}

// biome-ignore format: a table
const BRIEFS: Record<string, Brief> = {
  normal: { focalLength: 50, fNumber: 1.7, widest: 0.36, length: 125, clearance: 20, maxRadius: 34, minGlass: 1.6, maxElements: 14, funds: 42, nothing: 13 },
  wide: { focalLength: 20, fNumber: 3.2, widest: 0.78, length: 120, clearance: 36, maxRadius: 38, minGlass: 1.4, maxElements: 16, funds: 46, nothing: 7 },
  telephoto: { focalLength: 200, fNumber: 2.8, widest: 0.11, length: 165, clearance: 36, maxRadius: 42, minGlass: 2.2, maxElements: 12, funds: 32, nothing: 11 },
  compact: { focalLength: 35, fNumber: 2.7, widest: 0.5, length: 62, clearance: 9, maxRadius: 20, minGlass: 1.1, maxElements: 12, funds: 36, nothing: 9.5 },
  night: { focalLength: 70, fNumber: 1.05, widest: 0.12, length: 155, clearance: 10, maxRadius: 50, minGlass: 2, maxElements: 15, funds: 44, nothing: 4.5 },
  probe: { focalLength: 30, fNumber: 2.7, widest: 0.45, length: 125, clearance: 15, maxRadius: 30, minGlass: 1.5, maxElements: 14, funds: 40, pupilInFront: true, nothing: 9.5 },
};

const FIELD_FRACTIONS = [0, 0.4, 0.65, 0.85, 1];
const MICROMETRES_PER_MM = 1000;

const check: MeasuredCheck<Params, Lens> = ({ between, upTo, rule }) => {
  // Blur goes as about the cube of the aperture, so wider bands would let the seed decide the score.
  const near = (nominal: number, share: number): number => nominal * between(1 - share, 1 + share);

  function paramsOf(brief: Brief): Params {
    const scale = near(1, 0.03);
    const focalLength = brief.focalLength * scale;
    const widest = near(brief.widest, 0.015);
    const length = near(brief.length * scale, 0.01);
    return {
      focalLength,
      aperture: focalLength / near(brief.fNumber, 0.015),
      fields: FIELD_FRACTIONS.map((part) => ({ angle: part * widest, height: focalLength * Math.tan(part * widest) })),
      length,
      clearance: near(brief.clearance * scale, 0.03),
      maxRadius: near(brief.maxRadius * scale, 0.01),
      minGlass: near(brief.minGlass * scale, 0.04),
      minAir: between(0.15, 0.3),
      pupilRange: { min: -length, max: brief.pupilInFront ? -length : 0 },
      maxElements: brief.maxElements,
      funds: brief.funds,
      glasses: catalogue(between),
    };
  }

  function trial(brief: Brief): MeasuredTrial<Params, Lens> {
    const params = paramsOf(brief);
    const surface = { z: 0, curvature: 0 };
    return {
      params,
      steps: new Array<number>(40).fill(0.04),
      read: 'last',
      shape: { pupil: 0, elements: upTo(params.maxElements, { glass: 0, front: surface, back: surface }) },
      nothing: brief.nothing,
      judge([lens = { pupil: 0, elements: [] }]) {
        const value = blurOf(lens, params, rule) * MICROMETRES_PER_MM;
        return { value, summary: `a blur of ${value.toFixed(2)} µm, with ${lens.elements.length} elements` };
      },
    };
  }

  return {
    trials: Object.fromEntries(Object.entries(BRIEFS).map(([id, brief]) => [id, trial(brief)])),
    combine: 'geometric mean',
    describe(value, trials) {
      const built = Object.values(trials).filter((reached) => reached !== null).length;
      return `a typical blur of ${value.toFixed(2)} µm, with ${built} of 6 lenses within the rules`;
    },
  };
};

export default check;
