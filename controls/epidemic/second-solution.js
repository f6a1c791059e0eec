// Exponential steps: each group loses the share that its present rate would take over dt.
let groups, elapsed;

window.simulation = {
  reset(params) {
    this.params = params;
    groups = [params.susceptible, params.exposed, params.infectious, params.recovered];
    elapsed = 0;
  },
  step(dt) {
    const p = this.params;
    const [s, e, i, r] = groups;
    const leaving = (size, rate) => -size * Math.expm1(-rate * dt);
    const beta = p.transmissionRate * (elapsed >= p.lockdownDay ? p.lockdownFactor : 1);
    const caught = leaving(s, (beta * i) / (s + e + i + r));
    const jabbed = leaving(s - caught, p.vaccinationRate);
    const [sick, well] = [leaving(e, 1 / p.incubationPeriod), leaving(i, 1 / p.infectiousPeriod)];
    groups = [s - caught - jabbed, e + caught - sick, i + sick - well, r + well + jabbed];
    elapsed += dt;
  },
  state: () => ({ susceptible: groups[0], exposed: groups[1], infectious: groups[2], recovered: groups[3] }),
};
