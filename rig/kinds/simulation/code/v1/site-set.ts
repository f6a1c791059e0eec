import type { Site } from './tree.js';

/** A set of one file's sites, in the order added. A `Set` would hash each, which costs more than most passes do. */
export class SiteSet {
  readonly sites: Site[] = [];
  private marks = new Uint8Array(4096);

  add(site: Site): void {
    if (this.has(site)) return;
    if (site.id >= this.marks.length) {
      const marks = new Uint8Array(site.id * 2);
      marks.set(this.marks);
      this.marks = marks;
    }
    this.marks[site.id] = 1;
    this.sites.push(site);
  }

  has({ id }: Site): boolean {
    return id < this.marks.length && this.marks[id] === 1;
  }
}

/** Room for a value for each of these sites, by its id. They are in the order of their ids. */
export function bySite<Value>(sites: Site[]): (Value | undefined)[] {
  return new Array((sites.at(-1)?.id ?? 0) + 1).fill(undefined);
}
