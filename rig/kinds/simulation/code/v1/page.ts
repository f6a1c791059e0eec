import {
  type DefaultTreeAdapterMap,
  type DefaultTreeAdapterTypes,
  defaultTreeAdapter,
  Parser,
  Tokenizer,
} from 'parse5';
import { MAX_ELEMENT_DEPTH, MAX_ELEMENTS, OverLimit } from '../limits.js';

export type Element = DefaultTreeAdapterTypes.Element;

/** Passes over the text of scripts and styles, which is most of a file and is read by its offsets instead. */
class SkimmingTokenizer extends Tokenizer {
  protected override _stateScriptData(codePoint: number): void {
    if (!this.skipsToTag(codePoint)) super._stateScriptData(codePoint);
  }

  protected override _stateRawtext(codePoint: number): void {
    if (!this.skipsToTag(codePoint)) super._stateRawtext(codePoint);
  }

  private skipsToTag(codePoint: number): boolean {
    if (codePoint === '<'.charCodeAt(0) || codePoint < 0) return false;
    const { html, pos } = this.preprocessor;
    const next = html.indexOf('<', pos);
    this.preprocessor.pos = (next < 0 ? html.length : next) - 1;
    return true;
  }
}

function limitedTreeAdapter(): typeof defaultTreeAdapter {
  let depth = 0;
  let count = 0;
  return {
    ...defaultTreeAdapter,
    onItemPush() {
      if (++depth > MAX_ELEMENT_DEPTH) throw new OverLimit(`its elements nest over ${MAX_ELEMENT_DEPTH} deep.`);
      if (++count > MAX_ELEMENTS) throw new OverLimit(`it has over ${MAX_ELEMENTS} elements.`);
    },
    onItemPop() {
      depth--;
    },
  };
}

/** The elements that a browser would make of this HTML, in order. Those in a `<template>` are not among them. */
export function findElements(html: string): Element[] {
  const parser = new Parser<DefaultTreeAdapterMap>({ sourceCodeLocationInfo: true, treeAdapter: limitedTreeAdapter() });
  parser.tokenizer = new SkimmingTokenizer(parser.options, parser);
  parser.tokenizer.write(html, true);
  const elements: Element[] = [];
  const pending = parser.document.childNodes.toReversed();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (!('tagName' in node)) continue;
    elements.push(node);
    for (const child of node.childNodes.toReversed()) pending.push(child);
  }
  return elements;
}

export function attributeOf(element: Element, name: string): string | undefined {
  return element.attrs.find((attribute) => attribute.name === name)?.value;
}

/** The text in an element. It is empty for an HTML script or style, whose text is skimmed. */
export function textOf(element: Element): string {
  return element.childNodes.map((child) => ('value' in child ? child.value : '')).join('');
}

/** The offset in the file of an element, or of one of its attributes. */
export function offsetOf(element: Element, attribute?: string): number {
  const location = element.sourceCodeLocation;
  return (attribute === undefined ? location : (location?.attrs?.[attribute] ?? location))?.startOffset ?? 0;
}
