// The implicit trapezoidal rule, which for a linear equation needs no iteration.
let position, speed, clock;

window.simulation = {
  reset(params) {
    this.params = params;
    [position, speed, clock] = [params.x, params.velocity, 0];
  },
  step(dt) {
    const { mass, stiffness, damping, driveForce, driveFrequency } = this.params;
    const push = driveForce * Math.cos(2 * Math.PI * driveFrequency * (clock + dt / 2));
    const inertia = (2 * mass) / dt;
    const meanSpeed = (inertia * speed + push - stiffness * position) / (inertia + damping + (stiffness * dt) / 2);
    position += meanSpeed * dt;
    speed = 2 * meanSpeed - speed;
    clock += dt;
  },
  state() {
    const energy = (this.params.mass * speed * speed + this.params.stiffness * position * position) / 2;
    return { x: position, velocity: speed, energy };
  },
};
