/** The entry of a list that is known to have it. */
export const at = (list: ArrayLike<number>, index: number): number => list[index] ?? Number.NaN;

/**
 * Steady flow through a square of cells with a lake on every side. Cell `row * size + column` has that entry of
 * `transmissivity`. The balance of flows is factored once, by Cholesky's method within its band.
 */
export class Aquifer {
  private readonly cells: number;
  /** Rows overlap only outside the band, so entry (i, j) can lie at `i * size + j`. */
  private readonly factor: Float64Array;

  constructor(
    private readonly size: number,
    transmissivity: readonly number[],
  ) {
    const cells = size * size;
    const factor = new Float64Array(cells * (size + 1));
    transmissivity.forEach((own, cell) => {
      const [column, row] = [cell % size, Math.floor(cell / size)];
      const beyond = [column > 0 && -1, column < size - 1 && 1, row > 0 && -size, row < size - 1 && size];
      let total = 0;
      for (const offset of beyond) {
        const conductance = 2 / (1 / own + (offset ? 1 / at(transmissivity, cell + offset) : 0));
        total += conductance;
        if (offset && offset < 0) factor[cell * size + cell + offset] = -conductance;
      }
      const first = Math.max(0, cell - size);
      for (let other = first; other <= cell; other++) {
        let rest = other === cell ? total : at(factor, cell * size + other);
        for (let k = first; k < other; k++) rest -= at(factor, cell * size + k) * at(factor, other * size + k);
        factor[cell * size + other] = other === cell ? Math.sqrt(rest) : rest / at(factor, other * size + other);
      }
    });
    this.cells = cells;
    this.factor = factor;
  }

  /** The drawdown of every cell while one of them is pumped at a rate of 1. */
  pump(well: number): Float64Array {
    const { size, cells, factor } = this;
    const drawdown = new Float64Array(cells);
    for (let cell = well; cell < cells; cell++) {
      let rest = cell === well ? 1 : 0;
      for (let k = Math.max(0, cell - size); k < cell; k++) rest -= at(factor, cell * size + k) * at(drawdown, k);
      drawdown[cell] = rest / at(factor, cell * size + cell);
    }
    for (let cell = cells - 1; cell >= 0; cell--) {
      let rest = at(drawdown, cell);
      const last = Math.min(cells - 1, cell + size);
      for (let k = cell + 1; k <= last; k++) rest -= at(factor, k * size + cell) * at(drawdown, k);
      drawdown[cell] = rest / at(factor, cell * size + cell);
    }
    return drawdown;
  }

  /**
   * For each two cells that share a side, their difference in drawdown while water is pumped from one into the other
   * at a rate of 1. Each cell's pair with its eastern neighbour comes first, then that with its northern one.
   */
  doublets(): number[] {
    const { size, cells, factor } = this;
    // Takahashi's recurrence gives the inverse within the band, which is all that neighbours need.
    const inverse = new Float64Array(factor.length);
    const read = (a: number, b: number): number => at(inverse, Math.max(a, b) * size + Math.min(a, b));
    for (let cell = cells - 1; cell >= 0; cell--) {
      const [last, pivot] = [Math.min(cells - 1, cell + size), at(factor, cell * size + cell)];
      for (let other = last; other >= cell; other--) {
        let rest = other === cell ? 1 / pivot : 0;
        for (let k = cell + 1; k <= last; k++) rest -= at(factor, k * size + cell) * read(k, other);
        inverse[other * size + cell] = rest / pivot;
      }
    }
    return Array.from({ length: cells }).flatMap((_, cell) =>
      [...(cell % size < size - 1 ? [cell + 1] : []), ...(cell + size < cells ? [cell + size] : [])].map(
        (other) => read(cell, cell) + read(other, other) - 2 * read(cell, other),
      ),
    );
  }
}
