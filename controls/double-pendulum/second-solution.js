// Hamilton's equations in the angles and their momenta, by classical Runge-Kutta.
let phase;

function massMatrix(first, second) {
  const { mass1, mass2, length1, length2 } = simulation.params;
  const aboutCentre = (mass, length) => (mass * length * length) / 12;
  const arm = mass2 * length1 * (length2 / 2);
  return {
    upper: aboutCentre(mass1, length1) + mass1 * (length1 / 2) ** 2 + mass2 * length1 ** 2,
    lower: aboutCentre(mass2, length2) + mass2 * (length2 / 2) ** 2,
    mixed: arm * Math.cos(first - second),
    slope: arm * Math.sin(first - second),
  };
}

function flow([first, second, p1, p2]) {
  const { gravity, mass1, mass2, length1, length2, friction } = simulation.params;
  const { upper, lower, mixed, slope } = massMatrix(first, second);
  const w1 = (lower * p1 - mixed * p2) / (upper * lower - mixed * mixed);
  const w2 = (p2 - mixed * w1) / lower;
  const exchange = slope * w1 * w2 + friction * (w1 - w2);
  const weight1 = gravity * (mass1 * (length1 / 2) + mass2 * length1) * Math.sin(first);
  return [w1, w2, -exchange - weight1, exchange - gravity * mass2 * (length2 / 2) * Math.sin(second)];
}

window.simulation = {
  reset(params) {
    this.params = params;
    const { angle1, angle2, velocity1, velocity2 } = params;
    const { upper, lower, mixed } = massMatrix(angle1, angle2);
    phase = [angle1, angle2, upper * velocity1 + mixed * velocity2, mixed * velocity1 + lower * velocity2];
  },
  step(dt) {
    const ahead = (rate, span) => flow(phase.map((value, i) => value + rate[i] * span));
    const k1 = flow(phase);
    const k2 = ahead(k1, dt / 2);
    const k3 = ahead(k2, dt / 2);
    const k4 = ahead(k3, dt);
    phase = phase.map((value, i) => value + ((k1[i] + 2 * k2[i] + 2 * k3[i] + k4[i]) * dt) / 6);
  },
  state() {
    const [velocity1, velocity2] = flow(phase);
    return { angle1: phase[0], angle2: phase[1], velocity1, velocity2 };
  },
};
