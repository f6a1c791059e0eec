// What readers are told of each rule. Scores hold these words, so they are part of the scorer's version.

export const RULES = {
  budget: 'It went over the budget.',
  loadBudget: 'Loading went over its budget.',
  webAssembly: 'WebAssembly is ruled out.',
  workers: 'Workers are ruled out.',
  graphicsCard: 'WebGL and WebGPU are ruled out.',
  bigInt: 'BigInt is ruled out.',
  generatedCode: 'eval and new Function are ruled out.',
  addedScripts: 'Scripts added while the page runs are ruled out.',
  frames: 'Frames are ruled out, as their work cannot be counted.',
  network: 'Libraries and anything else from the network are ruled out.',
  regularExpressions: 'Regular expressions are ruled out in reset, step and state.',
  pixels: 'Reading pixels back is ruled out in reset, step and state.',
  otherEngines: 'XSLT, XPath and audio analysis are ruled out in reset, step and state, as they cannot be counted.',
  tampering: 'Tampering with the counter is ruled out.',
  navigation: 'It replaced itself with another page.',
  stack: 'It overflowed the stack.',
} as const;

/** The page breaks a rule in its very text, so no trial needs to be run. */
export class Refused extends Error {
  override readonly name = 'Refused';
}
