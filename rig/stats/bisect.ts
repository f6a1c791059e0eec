const HALVINGS = 26;

/** The point between `yes` and `no` at which `holds` stops being true. */
export function bisect(yes: number, no: number, holds: (x: number) => boolean): number {
  let [inside, outside] = [yes, no];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (inside + outside) / 2;
    if (holds(middle)) inside = middle;
    else outside = middle;
  }
  return inside;
}
