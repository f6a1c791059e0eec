/** Lengths are in mm and angles in radians. The sensor is at z = 0. */
export interface Params {
  focalLength: number;
  aperture: number;
  fields: Field[];
  length: number;
  clearance: number;
  maxRadius: number;
  minGlass: number;
  minAir: number;
  pupilRange: { min: number; max: number };
  maxElements: number;
  funds: number;
  glasses: Glass[];
}

export interface Field {
  angle: number;
  height: number;
}

export interface Glass {
  price: number;
  index: [blue: number, yellow: number, red: number];
}

export interface Surface {
  z: number;
  curvature: number;
}

export interface Lens {
  pupil: number;
  elements: { glass: number; front: Surface; back: Surface }[];
}
