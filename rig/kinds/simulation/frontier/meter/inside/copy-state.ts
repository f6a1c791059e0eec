import type { Shape } from '../../shape.js';
import { isArray, isFiniteNumber, isObject, toJson } from './natives.js';
import { isTyped, typedLength } from './sizes.js';

/** What is wrong with a state, and where. */
export interface Misshapen {
  path: string;
  problem: string;
}

function kindOf(value: unknown): string {
  if (typeof value === 'number' || value === undefined || value === null) return `${value}`;
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

const wrong = (value: unknown, wanted: string): Misshapen => ({
  path: '',
  problem: `is ${kindOf(value)}, not ${wanted}`,
});
const within = (step: string, { path, problem }: Misshapen): Misshapen => ({ path: step + path, problem });

function copyList(list: unknown, shape: Extract<Shape, { kind: 'list' | 'upTo' }>): string | Misshapen {
  const length: unknown = isTyped(list) ? typedLength(list) : isArray(list) ? list.length : null;
  if (typeof length !== 'number') return wrong(list, 'a list');
  if (shape.kind === 'upTo' ? !(length <= shape.most) : length !== shape.length) {
    const wanted = shape.kind === 'upTo' ? `more than ${shape.most}` : `not ${shape.length}`;
    return { path: '', problem: `has ${length} items, ${wanted}` };
  }
  let text = '';
  for (let index = 0; index < length; index++) {
    const itemShape = shape.kind === 'upTo' ? shape.item : shape.items[shape.items.length > 1 ? index : 0];
    const item = copyState((list as unknown[])[index], itemShape as Shape);
    if (typeof item !== 'string') return within(`[${index}]`, item);
    text += index > 0 ? `,${item}` : item;
  }
  return `[${text}]`;
}

/** The numbers that `shape` asks for, each read once, as JSON. Text is a copy that the page cannot change later. */
export function copyState(value: unknown, shape: Shape): string | Misshapen {
  if (shape.kind === 'number') return isFiniteNumber(value) ? `${value}` : wrong(value, 'a finite number');
  if (shape.kind !== 'object') return copyList(value, shape);
  if (!isObject(value)) return wrong(value, 'an object');
  let text = '';
  for (let index = 0; index < shape.fields.length; index++) {
    const { name, shape: fieldShape } = shape.fields[index] as (typeof shape.fields)[number];
    const field = copyState((value as Record<string, unknown>)[name], fieldShape);
    if (typeof field !== 'string') return within(`.${name}`, field);
    text += `${index > 0 ? ',' : ''}${toJson(name)}:${field}`;
  }
  return `{${text}}`;
}
