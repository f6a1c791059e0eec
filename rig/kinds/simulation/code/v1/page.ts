import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse } from 'parse5';
import { MAX_ELEMENT_DEPTH, MAX_ELEMENTS, OverLimit } from '../limits.js';

export type Element = DefaultTreeAdapterTypes.Element;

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
  const document = parse(html, { sourceCodeLocationInfo: true, treeAdapter: limitedTreeAdapter() });
  const elements: Element[] = [];
  const pending = document.childNodes.toReversed();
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

export function textOf(element: Element): string {
  return element.childNodes.map((child) => ('value' in child ? child.value : '')).join('');
}

/** The offset in the file of an element, or of one of its attributes. */
export function offsetOf(element: Element, attribute?: string): number {
  const location = element.sourceCodeLocation;
  return (attribute === undefined ? location : (location?.attrs?.[attribute] ?? location))?.startOffset ?? 0;
}
