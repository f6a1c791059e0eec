// Backward Euler, one step for any dt, solved with the Thomas algorithm.
let cells;

window.simulation = {
  reset(params) {
    this.params = params;
    cells = Float64Array.from(params.temperature);
  },
  step(dt) {
    const p = this.params;
    const count = cells.length;
    const k = (i) => (2 * i < count ? p.leftConductivity : p.rightConductivity) / (p.length / count) ** 2;
    const link = (face) => {
      if (face === 0) return p.leftEnd === null ? 0 : 2 * k(0);
      if (face === count) return p.rightEnd === null ? 0 : 2 * k(face);
      return 2 / (1 / k(face - 1) + 1 / k(face));
    };
    const [lean, base] = [[0], [p.leftEnd ?? 0]];
    for (let i = 0; i < count; i++) {
      const storage = (2 * i < count ? p.leftCapacity : p.rightCapacity) / dt;
      const pivot = storage + p.cooling + link(i) * (1 - lean[i]) + link(i + 1);
      lean.push(link(i + 1) / pivot);
      base.push((storage * cells[i] + p.cooling * p.ambient + link(i) * base[i]) / pivot);
    }
    let right = p.rightEnd ?? 0;
    for (let i = count - 1; i >= 0; i--) {
      right = base[i + 1] + lean[i + 1] * right;
      cells[i] = right;
    }
  },
  state: () => ({ temperature: cells }),
};
