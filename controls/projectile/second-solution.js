// The midpoint method.
let ball;

function movedBy(rate, dt) {
  const { gravity, mass, dragConstant, wind } = simulation.params;
  const force = dragConstant * ((rate.vx - wind) ** 2 + rate.vy ** 2);
  const bearing = Math.atan2(rate.vy, rate.vx - wind);
  return {
    x: ball.x + rate.vx * dt,
    y: ball.y + rate.vy * dt,
    vx: ball.vx - (force / mass) * Math.cos(bearing) * dt,
    vy: ball.vy - ((force / mass) * Math.sin(bearing) + gravity) * dt,
  };
}

window.simulation = {
  reset(params) {
    this.params = params;
    const { height, speed, angle } = params;
    ball = { x: 0, y: height, vx: speed * Math.cos(angle), vy: speed * Math.sin(angle) };
  },
  step(dt) {
    const next = movedBy(movedBy(ball, dt / 2), dt);
    ball = next.y > 0 ? next : { x: ball.x, y: 0, vx: 0, vy: 0 };
  },
  state: () => ball,
};
