// Prepares the artifact's page for a screenshot. Runs inside that page.

// Symbols stay, as a page may draw its bodies as emoji.
const WORDS = /[\p{L}\p{N}]/u;

function hideCanvasText(): void {
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    for (const method of ['fillText', 'strokeText'] as const) {
      const draw = prototype[method];
      prototype[method] = function (...args) {
        if (!WORDS.test(String(args[0]))) draw.apply(this, args);
      };
    }
  }
}

function blankText(node: Node): void {
  if (node.parentElement?.matches('style, script')) return;
  if (node instanceof Text && WORDS.test(node.data)) node.data = '\u00a0';
  node.childNodes.forEach(blankText);
}

/**
 * Takes changing text and form controls out of the picture, so that a readout of the state beside an unrelated
 * animation does not pass for a picture of it. Text is removed, not made transparent, as its width moves other things.
 */
export function hideReadouts(): void {
  hideCanvasText();
  const style = document.createElement('style');
  style.textContent = 'input, select, textarea, progress, meter { visibility: hidden !important; }';
  document.documentElement.append(style);
  new MutationObserver((changes) => {
    for (const change of changes) {
      if (change.type === 'characterData') blankText(change.target);
      change.addedNodes.forEach(blankText);
    }
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

/** Brings the largest canvas or SVG into view, and waits for a layout so that the page can answer any resize. */
export function scrollToStage(): Promise<void> {
  const areaOf = (element: Element): number => element.clientWidth * element.clientHeight;
  const [stage] = [...document.querySelectorAll('canvas, svg')].sort((a, b) => areaOf(b) - areaOf(a));
  stage?.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  return new Promise((resolve) => {
    const observer = new ResizeObserver(() => {
      observer.disconnect();
      resolve();
    });
    // A fresh element with a size is always reported, which the page's own root, if it is empty, may not be.
    const marker = document.createElement('keepbench-marker');
    marker.style.cssText = 'display: block; position: fixed; width: 1px; height: 1px; visibility: hidden';
    document.documentElement.append(marker);
    observer.observe(marker);
  });
}
