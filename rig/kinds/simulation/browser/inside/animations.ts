import { FRAME_MS } from './time.js';

const getAnimations = document.getAnimations.bind(document);
const drawings = document.getElementsByTagName('svg');

/** The rig stops the browser's timeline only once the page has loaded, so what has run by then is wound back. */
export function rewindAnimations(): void {
  for (const animation of getAnimations()) {
    if (animation.playState === 'running' && animation.playbackRate > 0) animation.currentTime = 0;
  }
  for (const drawing of drawings) drawing.setCurrentTime?.(0);
}

/** Moves CSS animations, transitions, Web Animations and SVG's own animations on by one frame. */
export function advanceAnimations(): void {
  for (const animation of getAnimations()) {
    if (animation.playState !== 'running') continue;
    animation.currentTime = Number(animation.currentTime) + FRAME_MS * animation.playbackRate;
  }
  for (const drawing of drawings) {
    if (drawing.ownerSVGElement === null && !drawing.animationsPaused()) {
      drawing.setCurrentTime(drawing.getCurrentTime() + FRAME_MS / 1000);
    }
  }
}
