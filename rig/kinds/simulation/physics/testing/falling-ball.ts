// A task small enough to vary in tests: a ball that falls from `height`.
import type { Comparison, PhysicsCheck } from '../check.js';

type Params = { gravity: number; height: number };
type State = { y: number };

export function fallingCheck(changes: Partial<Comparison<State>> = {}): PhysicsCheck<Params, State> {
  return ({ between }) => {
    const params = { gravity: between(5, 15), height: between(8, 10) };
    const expected = (t: number): number => params.height - (params.gravity * t * t) / 2;
    const compare = { y: { unit: 'm', tolerance: 0.05, expected, ...changes } };
    return {
      trials: { fall: { law: 'Free fall.', params, shape: { y: 0 }, dt: 0.001, duration: 1, compare } },
      picture: { starts: [params, { ...params, height: 6 }], dt: 0.001, duration: 0.7 },
    };
  };
}

export default fallingCheck();

export const FALLING_HOOK = `
  let gravity = 9.8, height = 9, y = 9, speed = 0, time = 0;
  window.simulation = {
    reset(params) { ({ gravity, height } = params); y = height; speed = time = 0; },
    step(dt) { speed -= gravity * dt; y += speed * dt; time += dt; },
    state() { return { y }; },
  };`;

export const DRAW_BALL = 'pen.fillRect(100, 300 - 28 * y, 20, 20);';

interface Parts {
  hook?: string;
  body?: string;
  frame?: string;
  advance?: string;
  clear?: string;
}

export function fallingPage(parts: Parts = {}): string {
  const { hook = FALLING_HOOK, body = '', frame = DRAW_BALL } = parts;
  const { advance = 'simulation.step(1 / 60);', clear = 'pen.clearRect(0, 0, 400, 320);' } = parts;
  return `<!doctype html><meta charset="utf-8">${body}<canvas width="400" height="320"></canvas><script>${hook}
    const pen = document.querySelector('canvas').getContext('2d');
    function animate(now) { ${advance} ${clear} ${frame} requestAnimationFrame(animate); }
    requestAnimationFrame(animate);
  </script>`;
}
