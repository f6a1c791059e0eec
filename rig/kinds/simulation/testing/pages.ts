import type { Check } from '../../../records/score.js';
import { checkCode } from '../code/v1/check-code.js';
import type { Term } from '../rubric.js';

export const LOOP = 'function frame() { requestAnimationFrame(frame); }\nframe();';

export const TERMS: Term[] = [
  { name: 'buoyancy', aliases: ['F_b', 'lift'], exclude: ['ski lift'] },
  { name: 'drag', aliases: [], exclude: [] },
  { name: 'groundwater', aliases: ['water table'], exclude: [] },
  { name: 'gravity', aliases: ['g'], exclude: [] },
  { name: 'collisions', aliases: [], exclude: [] },
  { name: 'restitution', aliases: ['e'], exclude: [] },
];

export function page(script: string, body = '<canvas></canvas>'): string {
  return `<!DOCTYPE html>\n<html>\n<body>\n${body}\n<script>\n${script}\n</script>\n</body>\n</html>`;
}

export function checkOf(html: string | Buffer, id: string): Check {
  const check = checkCode(Buffer.from(html), TERMS).find((each) => each.id === id);
  if (!check) throw new Error(`There is no check named ${id}.`);
  return check;
}
