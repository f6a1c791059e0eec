import { RULES } from '../rules.js';
import { inPlaceOf } from './constructors.js';
import { breakRule, inTrial, spend } from './counter.js';
import {
  apply,
  argument,
  builtIn,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  type Method,
  ownKeys,
  replace,
  toText,
  uncurried,
} from './natives.js';

/** By the rule that calling them breaks. They stay in place, so a page may ask whether they exist. */
const ALWAYS: [rule: string, owner: string, names: string][] = [
  [RULES.webAssembly, 'WebAssembly', '*'],
  [RULES.workers, 'window', 'Worker SharedWorker'],
  [RULES.workers, 'Worklet.prototype', 'addModule'],
  [RULES.workers, 'ServiceWorkerContainer.prototype', 'register'],
  [RULES.graphicsCard, 'GPU.prototype', 'requestAdapter'],
  [RULES.bigInt, 'window', 'BigInt BigInt64Array BigUint64Array'],
  [RULES.bigInt, 'DataView.prototype', 'getBigInt64 getBigUint64'],
  [RULES.generatedCode, 'window', 'eval'],
  [RULES.network, 'window', 'fetch XMLHttpRequest WebSocket EventSource WebTransport RTCPeerConnection'],
  [RULES.frames, 'window', 'open'],
];

const IN_TRIALS: [rule: string, owner: string, names: string][] = [
  // The methods of strings go through these.
  [RULES.regularExpressions, 'RegExp.prototype', '*'],
  [RULES.regularExpressions, 'URLPattern.prototype', 'test exec'],
  [RULES.otherEngines, 'XSLTProcessor.prototype', '*'],
  [RULES.otherEngines, 'XPathEvaluator.prototype', 'evaluate'],
  [RULES.otherEngines, 'XPathExpression.prototype', 'evaluate'],
  [RULES.otherEngines, 'Document.prototype', 'evaluate'],
  [RULES.otherEngines, 'AnalyserNode.prototype', '*'],
  [RULES.pixels, 'CanvasRenderingContext2D.prototype', 'getImageData isPointInPath isPointInStroke'],
  [RULES.pixels, 'OffscreenCanvasRenderingContext2D.prototype', 'getImageData isPointInPath isPointInStroke'],
  [RULES.pixels, 'HTMLCanvasElement.prototype', 'toDataURL toBlob'],
  [RULES.pixels, 'OffscreenCanvas.prototype', 'convertToBlob'],
  [RULES.pixels, 'VideoFrame.prototype', 'copyTo'],
];

const lowerCase = uncurried(String.prototype.toLowerCase);
const includes = uncurried(String.prototype.includes);

function breaking(rule: string): Method {
  return function banned() {
    breakRule(rule);
  };
}

function eachFunction(path: string, names: string, change: (native: Method) => Method): void {
  const owner = builtIn(path);
  if (!owner) return;
  for (const name of names === '*' ? ownKeys(owner) : names.split(' ')) {
    const native: unknown = getOwnPropertyDescriptor(owner, name)?.value;
    if (typeof native === 'function' && name !== 'constructor') replace(owner, name, change(native as Method));
  }
}

/** Calls `inspect` with a method's first argument, which is turned into text once, so that both see the same. */
function inspectingText(inspect: (text: string) => void): (native: Method) => Method {
  return (native) =>
    function (...args) {
      if (args.length > 0) args[0] = toText(args[0]);
      inspect(lowerCase(argument(args, 0) ?? ''));
      return apply(native, this, args);
    };
}

function banFunctionConstructors(): void {
  for (const example of [() => {}, async () => {}, function* () {}, async function* () {}]) {
    const prototype = getPrototypeOf(example) as Method;
    const standIn = inPlaceOf(prototype.constructor as Method, breaking(RULES.generatedCode));
    if (prototype === Function.prototype) replace(globalThis, 'Function', standIn);
  }
}

function inspectTag(tag: string): void {
  if (tag === 'iframe' || tag === 'frame' || tag === 'object' || tag === 'embed') breakRule(RULES.frames);
}

function inspectMarkup(markup: string): string {
  spend(markup.length);
  const text = lowerCase(markup);
  if (includes(text, '<script')) breakRule(RULES.addedScripts);
  if (includes(text, '<iframe')) breakRule(RULES.frames);
  return markup;
}

interface TrustedTypes {
  createPolicy(name: string, rules: object): { createScript(text: string): string };
}

let ownPolicy: ReturnType<TrustedTypes['createPolicy']> | undefined;

/** Lets one of the instrumented scripts through. Only for use before the page starts. */
export function vouchFor(script: string): string {
  return ownPolicy?.createScript(script) ?? script;
}

/** The browser shows a default policy every text that is about to become code. */
function watchNewCode(): void {
  const trustedTypes = builtIn('trustedTypes') as TrustedTypes | undefined;
  if (!trustedTypes) return;
  ownPolicy = trustedTypes.createPolicy('meter', { createScript: (text: string) => text });
  trustedTypes.createPolicy('default', {
    createHTML: inspectMarkup,
    // A handler set as an attribute is harmless, as the page's policy will not let it run.
    createScript: (text: string, _: string, sink: string) =>
      includes(sink, 'Element on') ? text : breakRule(RULES.addedScripts),
    createScriptURL: () => breakRule(RULES.addedScripts),
  });
  eachFunction('TrustedTypePolicyFactory.prototype', 'createPolicy', () => breaking(RULES.addedScripts));
}

/** Makes what cannot be counted break a rule. */
export function installBans(): void {
  for (const [rule, owner, names] of ALWAYS) eachFunction(owner, names, () => breaking(rule));
  for (const [rule, owner, names] of IN_TRIALS) {
    eachFunction(
      owner,
      names,
      (native) =>
        function (...args) {
          return inTrial() ? breakRule(rule) : apply(native, this, args);
        },
    );
  }
  const inspectContext = inspectingText((kind) => includes(kind, 'webg') && breakRule(RULES.graphicsCard));
  eachFunction('HTMLCanvasElement.prototype', 'getContext', inspectContext);
  eachFunction('OffscreenCanvas.prototype', 'getContext', inspectContext);
  eachFunction('Document.prototype', 'createElement', inspectingText(inspectTag));
  banFunctionConstructors();
  watchNewCode();
}
