// Drift, kick, drift: the leapfrog method.
let sun, world;

function drift(dt) {
  for (const body of [sun, world]) {
    body.x += body.vx * dt;
    body.y += body.vy * dt;
  }
}

const separation = () => Math.hypot(sun.x - world.x, sun.y - world.y);

window.simulation = {
  reset(params) {
    this.params = params;
    sun = { ...params.star, m: params.starMass };
    world = { ...params.planet, m: params.planetMass };
  },
  step(dt) {
    drift(dt / 2);
    const pull = (this.params.G * sun.m * world.m * dt) / separation() ** 2;
    const bearing = Math.atan2(sun.y - world.y, sun.x - world.x);
    world.vx += (pull * Math.cos(bearing)) / world.m;
    world.vy += (pull * Math.sin(bearing)) / world.m;
    sun.vx -= (pull * Math.cos(bearing)) / sun.m;
    sun.vy -= (pull * Math.sin(bearing)) / sun.m;
    drift(dt / 2);
  },
  state() {
    const moving = [sun, world].reduce((sum, { m, vx, vy }) => sum + (m * (vx * vx + vy * vy)) / 2, 0);
    return {
      star: { ...sun },
      planet: { ...world },
      energy: moving - (this.params.G * sun.m * world.m) / separation(),
    };
  },
};
