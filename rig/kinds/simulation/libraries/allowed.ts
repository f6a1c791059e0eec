export interface AllowedPackage {
  /** On npm. */
  name: string;
  /** Its name on cdnjs, and the folders of the npm package that cdnjs takes files from. */
  cdnjs?: { name: string; folders: string[] };
}

function onCdnjs(name: string, cdnjsName: string, ...folders: string[]): AllowedPackage {
  return { name, cdnjs: { name: cdnjsName, folders } };
}

/** The only packages that a page can make the rig download. */
export const ALLOWED_PACKAGES: readonly AllowedPackage[] = [
  onCdnjs('three', 'three.js', 'build/'),
  onCdnjs('p5', 'p5.js', 'lib/'),
  onCdnjs('matter-js', 'matter-js', 'build/'),
  onCdnjs('cannon', 'cannon.js', 'build/'),
  { name: 'cannon-es' },
  onCdnjs('planck', 'planck', 'dist/'),
  onCdnjs('planck-js', 'planck-js', 'dist/'),
  onCdnjs('d3', 'd3', 'dist/', 'build/', ''),
  onCdnjs('chart.js', 'Chart.js', 'dist/'),
  onCdnjs('pixi.js', 'pixi.js', 'dist/', 'dist/browser/'),
  onCdnjs('gsap', 'gsap', 'dist/'),
  onCdnjs('animejs', 'animejs', 'lib/', ''),
  onCdnjs('@tweenjs/tween.js', 'tween.js', 'dist/', 'src/'),
  { name: 'tween.js' },
  onCdnjs('dat.gui', 'dat-gui', 'build/'),
  onCdnjs('lil-gui', 'lil-gui', 'dist/'),
  onCdnjs('stats.js', 'stats.js', 'build/'),
  onCdnjs('simplex-noise', 'simplex-noise', '', 'dist/esm/'),
  onCdnjs('noisejs', 'noisejs', ''),
  onCdnjs('gl-matrix', 'gl-matrix', '', 'dist/'),
  onCdnjs('mathjs', 'mathjs', 'lib/browser/', 'dist/'),
  onCdnjs('es-module-shims', 'es-module-shims', 'dist/'),
  { name: '@tailwindcss/browser' },
];

export function isAllowed(name: string): boolean {
  return ALLOWED_PACKAGES.some((allowed) => allowed.name === name);
}
