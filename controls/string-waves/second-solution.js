// A chain of beads under velocity Verlet. Each bead carries the string half way to its neighbours.
let heights, speeds, beads, gap;

function kick(dt) {
  const { tension, damping, rightEnd } = simulation.params;
  const end = heights.length - 1;
  for (let i = 1; i <= (rightEnd === 'free' ? end : end - 1); i++) {
    const pull = (tension * (heights[i - 1] - heights[i] + (i < end ? heights[i + 1] - heights[i] : 0))) / gap;
    speeds[i] += ((pull - damping * (i < end ? gap : gap / 2) * speeds[i]) / beads[i]) * dt;
  }
}

window.simulation = {
  reset(params) {
    this.params = params;
    heights = Float64Array.from(params.displacement);
    speeds = Float64Array.from(params.velocity);
    const end = heights.length - 1;
    gap = params.length / end;
    const piece = (i) => (i < 0 || i >= end ? 0 : gap * (2 * i < end ? params.leftDensity : params.rightDensity));
    beads = heights.map((_, i) => (piece(i - 1) + piece(i)) / 2);
  },
  step(dt) {
    const { tension, leftDensity, rightDensity } = this.params;
    const parts = Math.ceil((2 * dt * Math.sqrt(tension / Math.min(leftDensity, rightDensity))) / gap);
    for (let part = 0; part < parts; part++) {
      kick(dt / parts / 2);
      for (let i = 0; i < heights.length; i++) heights[i] += (speeds[i] * dt) / parts;
      kick(dt / parts / 2);
    }
  },
  state: () => ({ displacement: heights }),
};
