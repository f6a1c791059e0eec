// Velocity Verlet, with the damping applied exactly over each half step.
let theta, omega;

function kick(dt) {
  const { gravity, length, mass, damping } = simulation.params;
  omega = omega * Math.exp((-damping * dt) / (mass * length * length)) - (gravity / length) * Math.sin(theta) * dt;
}

window.simulation = {
  reset(params) {
    this.params = params;
    [theta, omega] = [params.angle, params.angularVelocity];
  },
  step(dt) {
    kick(dt / 2);
    theta += omega * dt;
    kick(dt / 2);
  },
  state() {
    const { gravity, length, mass } = this.params;
    const rise = 2 * length * Math.sin(theta / 2) ** 2;
    return { angle: theta, angularVelocity: omega, energy: mass * (gravity * rise + (length * omega) ** 2 / 2) };
  },
};
