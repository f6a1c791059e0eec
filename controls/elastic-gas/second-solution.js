// Event-driven: the discs coast from each collision to the next, at its exact time.
let discs, delivered;

function* events() {
  const { width, height } = simulation.params;
  for (const [index, a] of discs.entries()) {
    for (const [axis, v, size] of [
      ['x', 'vx', width],
      ['y', 'vy', height],
    ]) {
      if (a[v] !== 0) yield { after: ((a[v] > 0 ? size - a.radius : a.radius) - a[axis]) / a[v], a, v };
    }
    for (let other = 0; other < index; other++) {
      const b = discs[other];
      const closing = (b.x - a.x) * (a.vx - b.vx) + (b.y - a.y) * (a.vy - b.vy);
      if (closing <= 0) continue;
      const speed = (b.vx - a.vx) ** 2 + (b.vy - a.vy) ** 2;
      const room = closing ** 2 - speed * ((b.x - a.x) ** 2 + (b.y - a.y) ** 2 - (a.radius + b.radius) ** 2);
      if (room > 0) yield { after: (closing - Math.sqrt(room)) / speed, a, b };
    }
  }
}

function resolve({ a, b, v }) {
  if (v) {
    delivered += 2 * a.mass * Math.abs(a[v]);
    a[v] *= -1;
    return;
  }
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const kick = (2 * (dx * (a.vx - b.vx) + dy * (a.vy - b.vy))) / ((a.mass + b.mass) * (dx * dx + dy * dy));
  a.vx -= kick * b.mass * dx;
  a.vy -= kick * b.mass * dy;
  b.vx += kick * a.mass * dx;
  b.vy += kick * a.mass * dy;
}

let upcoming;

window.simulation = {
  reset(params) {
    this.params = params;
    discs = params.particles.map((particle) => ({ ...particle }));
    [delivered, upcoming] = [0, null];
  },
  step(dt) {
    for (let left = dt; left > 0; ) {
      upcoming ??= [...events()].reduce((first, event) => (event.after < first.after ? event : first));
      const coast = Math.max(0, Math.min(left, upcoming.after));
      for (const disc of discs) {
        disc.x += disc.vx * coast;
        disc.y += disc.vy * coast;
      }
      left -= coast;
      upcoming.after -= coast;
      if (upcoming.after > 0) return;
      resolve(upcoming);
      upcoming = null;
    }
  },
  state() {
    const doubled = discs.reduce((sum, disc) => sum + disc.mass * (disc.vx ** 2 + disc.vy ** 2), 0);
    return { particles: discs, temperature: doubled / 2 / discs.length, wallImpulse: delivered };
  },
};
