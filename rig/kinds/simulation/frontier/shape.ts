/** What a state must hold, as plain data. */
export type Shape =
  | { kind: 'number' }
  /** `items` has a shape for each item, or one for them all. */
  | { kind: 'list'; length: number; items: Shape[] }
  | { kind: 'upTo'; most: number; item: Shape }
  | { kind: 'object'; fields: { name: string; shape: Shape }[] };

/** The lists that `upTo` has made, each with its greatest length. */
export type OpenLists = Map<unknown, number>;

/** The shape of a check's example of a state. */
export function shapeOf(example: unknown, openLists: OpenLists): Shape {
  if (typeof example === 'number') return { kind: 'number' };
  if (typeof example !== 'object' || example === null) {
    throw new TypeError(`a shape holds numbers, lists and objects, not ${String(example)}`);
  }
  if (!Array.isArray(example) && !ArrayBuffer.isView(example)) {
    const fields = Object.entries(example).map(([name, field]) => ({ name, shape: shapeOf(field, openLists) }));
    return { kind: 'object', fields };
  }
  const items = Array.from(example as unknown[], (item) => shapeOf(item, openLists));
  const most = openLists.get(example);
  if (most !== undefined && items[0]) return { kind: 'upTo', most, item: items[0] };
  const areAlike = new Set(items.map((item) => JSON.stringify(item))).size === 1;
  return { kind: 'list', length: items.length, items: areAlike ? items.slice(0, 1) : items };
}

/** The most numbers, lists and objects that a state of this shape can hold. */
export function mostValues(shape: Shape): number {
  const sum = (shapes: Shape[]): number => shapes.reduce((total, each) => total + mostValues(each), 0);
  if (shape.kind === 'number') return 1;
  if (shape.kind === 'upTo') return 1 + shape.most * mostValues(shape.item);
  if (shape.kind === 'object') return 1 + sum(shape.fields.map((field) => field.shape));
  return 1 + sum(shape.items) * (shape.items.length === 1 ? shape.length : 1);
}
