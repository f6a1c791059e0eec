import type { Registry } from '../registry.js';
import { type SamplePackage, tarballOf } from './registry-server.js';

/** A stand-in with the shape of three.js, and none of its code. */
export const THREE: SamplePackage = {
  name: 'three',
  version: '0.128.0',
  manifest: {
    main: 'build/three.js',
    exports: {
      '.': { require: './build/three.js', import: './build/three.module.js' },
      './addons/*': './examples/jsm/*',
    },
  },
  files: {
    'build/three.js': 'window.THREE = { colour: "red" };',
    'build/three.module.js': 'export const colour = "red";',
    'examples/jsm/a/Paint.js':
      'import { colour } from "three"; export { size } from "../b/Size.js"; export { colour };',
    'examples/jsm/b/Size.js': '/* import "./Unused.js" */ import "../a/Paint.js"; export const size = 40;',
    'examples/jsm/b/Unused.js': 'export {};',
  },
};

/** A registry in memory, which lists what it was asked. */
export function sampleRegistry(...packages: SamplePackage[]): Registry & { asked: string[] } {
  const asked: string[] = [];
  return {
    asked,
    async versions(name) {
      asked.push(name);
      const versions = packages.filter((sample) => sample.name === name).map(({ version }) => version);
      return { versions, tags: { latest: versions.at(-1) ?? '' } };
    },
    async tarball(name, version) {
      asked.push(`${name}@${version}`);
      const found = packages.find((sample) => sample.name === name && sample.version === version);
      return found ? tarballOf(found) : null;
    },
  };
}
