// Heun's method, with the water table as a function of time.
let time, height, speed;

const levelAt = (t) => Math.min(10, simulation.params.groundwaterLevel + simulation.params.riseRate * t);

function accelerationAt(y, v, t) {
  const p = simulation.params;
  const wet = Math.max(0, Math.min(1, (levelAt(t) - y) / p.bodyHeight));
  const volume = p.bodyArea * p.bodyHeight;
  const lift = p.waterDensity * wet * volume * p.gravity;
  const resistance = -Math.sign(v) * 0.5 * p.waterDensity * p.dragCoefficient * p.bodyArea * wet * v * v;
  return (lift + resistance) / (p.bodyDensity * volume) - p.gravity;
}

window.simulation = {
  reset(params) {
    this.params = params;
    [time, height, speed] = [0, params.y, params.velocity];
  },
  step(dt) {
    const early = accelerationAt(height, speed, time);
    const late = accelerationAt(height + speed * dt, speed + early * dt, time + dt);
    height += (speed + (early * dt) / 2) * dt;
    speed += ((early + late) / 2) * dt;
    time += dt;
    if (height <= 0) [height, speed] = [0, Math.max(0, speed)];
  },
  state() {
    const pressure = this.params.waterDensity * this.params.gravity * Math.max(0, levelAt(time) - height);
    return { y: height, velocity: speed, groundwaterLevel: levelAt(time), pressure };
  },
};
