// Exact parabolas between impacts, walls as segments, and impulses from a rigid body's effective mass.
let time, discs;

const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
const cross = (a, b) => a[0] * b[1] - a[1] * b[0];
const angleNow = () => simulation.params.rotation + simulation.params.rotationSpeed * time;

function push(disc, size, direction, arm = [0, 0]) {
  disc.vx += (size * direction[0]) / disc.mass;
  disc.vy += (size * direction[1]) / disc.mass;
  disc.spin += (size * cross(arm, direction)) / ((disc.mass * disc.radius ** 2) / 2);
}

function hitWall(disc, from, to) {
  const { rotationSpeed, restitution, friction } = simulation.params;
  const span = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const along = [(to[0] - from[0]) / span, (to[1] - from[1]) / span];
  const inward = [-along[1], along[0]];
  const depth = disc.radius - dot([disc.x - from[0], disc.y - from[1]], inward);
  if (depth < 0) return;
  disc.x += depth * inward[0];
  disc.y += depth * inward[1];
  const arm = inward.map((part) => -part * disc.radius);
  const relative = [
    disc.vx - disc.spin * arm[1] + rotationSpeed * (disc.y + arm[1]),
    disc.vy + disc.spin * arm[0] - rotationSpeed * (disc.x + arm[0]),
  ];
  const bounce = -(1 + restitution) * disc.mass * dot(relative, inward);
  if (bounce <= 0) return;
  const mobility = (1 + (2 * cross(arm, along) ** 2) / disc.radius ** 2) / disc.mass;
  const limit = friction * bounce;
  push(disc, bounce, inward);
  push(disc, Math.max(-limit, Math.min(limit, -dot(relative, along) / mobility)), along, arm);
}

function hitDisc(a, b) {
  const gap = Math.hypot(b.x - a.x, b.y - a.y);
  const line = [(b.x - a.x) / gap, (b.y - a.y) / gap];
  const parting = dot([b.vx - a.vx, b.vy - a.vy], line);
  if (gap > a.radius + b.radius || parting >= 0) return;
  const size = ((1 + simulation.params.restitution) * parting) / (1 / a.mass + 1 / b.mass);
  push(a, size, line);
  push(b, -size, line);
}

function fly(dt) {
  const { gravity, sides, polygonRadius } = simulation.params;
  time += dt;
  const corners = Array.from({ length: sides + 1 }, (_, corner) => {
    const angle = angleNow() + (2 * Math.PI * corner) / sides;
    return [polygonRadius * Math.cos(angle), polygonRadius * Math.sin(angle)];
  });
  for (const disc of discs) {
    disc.x += disc.vx * dt;
    disc.y += disc.vy * dt - (gravity * dt * dt) / 2;
    disc.vy -= gravity * dt;
    for (let wall = 0; wall < sides; wall++) hitWall(disc, corners[wall], corners[wall + 1]);
  }
  for (let a = 0; a < discs.length; a++) for (let b = 0; b < a; b++) hitDisc(discs[a], discs[b]);
}

window.simulation = {
  reset(params) {
    this.params = params;
    time = 0;
    discs = params.balls.map((ball) => ({ ...ball }));
  },
  step(dt) {
    for (let quarter = 0; quarter < 4; quarter++) fly(dt / 4);
  },
  state: () => ({ rotation: angleNow(), balls: discs }),
};
