// Ray tracing with vectors: the pulse runs to its exact meeting with each face.
let at, ray, within;

function indices() {
  const p = simulation.params;
  const glass = p.cauchyA + p.cauchyB / (p.wavelength * p.wavelength);
  return within ? [glass, p.outerIndex] : [p.outerIndex, glass];
}

function edges() {
  const { prism } = simulation.params;
  return prism.map((from, index) => {
    const to = prism[(index + 1) % prism.length];
    return { offsetX: from.x - at.x, offsetY: from.y - at.y, x: to.x - from.x, y: to.y - from.y };
  });
}

function nextHit() {
  const hits = edges().map((edge) => {
    const facing = ray.x * edge.y - ray.y * edge.x;
    const part = (edge.offsetX * ray.y - edge.offsetY * ray.x) / facing;
    const distance = (edge.offsetX * edge.y - edge.offsetY * edge.x) / facing;
    return {
      edge,
      distance: facing > 0 === within && part >= 0 && part <= 1 && distance > -1e-9 ? distance : Infinity,
    };
  });
  return hits.sort((a, b) => a.distance - b.distance)[0];
}

function cross(edge) {
  const [here, beyond] = indices();
  const span = Math.hypot(edge.x, edge.y);
  const [tx, ty] = [edge.x / span, edge.y / span];
  const [along, through] = [ray.x * tx + ray.y * ty, ray.x * ty - ray.y * tx];
  const bent = (along * here) / beyond;
  const passes = Math.abs(bent) < 1;
  const [u, w] = passes ? [bent, Math.sign(through) * Math.sqrt(1 - bent * bent)] : [along, -through];
  ray = { x: u * tx + w * ty, y: u * ty - w * tx };
  if (passes) within = !within;
}

const speedNow = () => simulation.params.lightSpeed / indices()[0];

window.simulation = {
  reset(params) {
    this.params = params;
    at = { x: params.x, y: params.y };
    ray = { x: Math.cos(params.direction), y: Math.sin(params.direction) };
    within = edges().every((edge) => edge.offsetX * edge.y - edge.offsetY * edge.x > 0);
  },
  step(dt) {
    const { edge, distance } = nextHit();
    const seconds = Math.min(dt, distance / speedNow());
    at = { x: at.x + ray.x * speedNow() * seconds, y: at.y + ray.y * speedNow() * seconds };
    if (seconds === dt) return;
    cross(edge);
    this.step(dt - seconds);
  },
  state: () => ({ ...at, vx: ray.x * speedNow(), vy: ray.y * speedNow() }),
};
