import { apply, type Method, replace, uncurried } from './natives.js';

const AT_THEIR_END = `*, ::before, ::after {
  animation-duration: 0s !important; animation-delay: 0s !important; transition: none !important;
  caret-color: transparent !important; scroll-behavior: auto !important;
}`;

/** The browser's own animations run on the real clock, which a page could read back from its layout. */
export function stopAnimations(): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(AT_THEIR_END);
  document.adoptedStyleSheets = [sheet];

  const pause = uncurried(Animation.prototype.pause);
  const animate = Element.prototype.animate as Method;
  replace(Animation.prototype, 'play', Animation.prototype.pause);
  replace(Element.prototype, 'animate', function (this: unknown, ...args: unknown[]) {
    const animation = apply(animate, this, args);
    pause(animation);
    return animation;
  });
}
