# The built-in suite. Each task's controls and physics check are in controls/<id>/; see docs/physics.md.
name: simulations
title: Physics simulations in one HTML file

tasks:
  - id: groundwater
    title: Groundwater and buoyancy
    tags: [medium, fluids, contact]
    prompt: |
      Write an interactive simulation as one complete HTML file: a cross-section of the ground in which the
      groundwater rises and a block in an open shaft floats or sinks. Draw the soil, the water table and the block,
      and give it sliders for the block's density and the rate of rise. Start with the water rising.

      Use SI units. Heights are measured up from the floor of the shaft, and velocity is positive upward.
      - The water table starts at groundwaterLevel and rises at riseRate until it reaches the ground surface at 10 m,
        where it stays. The water in the shaft is level with it; the block does not change that level.
      - The block is upright and moves only vertically. It has height bodyHeight, horizontal cross-section bodyArea
        and density bodyDensity. y is the height of its underside.
      - Three forces act on its mass: gravity (the parameter is a positive acceleration), buoyancy by Archimedes'
        principle, and drag against its velocity, of size 0.5 * waterDensity * dragCoefficient * bodyArea * f *
        velocity^2, where f is the submerged fraction of the block. Treat the water as still, and ignore the air.
      - The block stops on the floor (y = 0) without bouncing, and lifts off when buoyancy exceeds its weight.
      - pressure is the gauge pressure of the water at the block's underside in Pa, and 0 above the water.

      params: { gravity, waterDensity, bodyDensity, bodyHeight, bodyArea, dragCoefficient, groundwaterLevel, riseRate, y, velocity }
      state: { y, velocity, groundwaterLevel, pressure }
    terms:
      - { name: buoyancy, aliases: [buoyant, F_b, F_buoy, buoy, lift, uplift, upthrust, archimedes] }
      - { name: drag, aliases: [F_d, resistance, damping, viscous] }
      - { name: groundwater, aliases: [water table, water level, water height, water y, gw, gwl, aquifer, phreatic] }
      - &gravity { name: gravity, aliases: [g, grav, gravitational, F_g, weight] }
      - { name: density, aliases: [densities, rho, ρ] }
      - { name: pressure, aliases: [hydrostatic] }
      - &velocity { name: velocity, aliases: [velocities, v, vx, vy, vel, speed] }
      - &mass { name: mass, aliases: [m] }
    interactive: true
    controls: &controls { bad: { code: 0 }, bad-syntax-ok: { code: 4 } }

  - id: bouncing-balls
    title: Balls in a spinning polygon
    tags: [hard, collisions, rotation, contact]
    prompt: |
      Write an interactive simulation as one complete HTML file: balls that bounce inside a spinning regular polygon,
      with gravity, friction, collisions and rotation. Show each ball's spin, and give it sliders for the polygon's
      rotation speed and the restitution.

      Use SI units and radians. The origin is the polygon's centre, x points right and y up, and angles and spins are
      positive anticlockwise. gravity is a positive acceleration that acts in -y. There is no air resistance.
      - The polygon has `sides` corners at distance polygonRadius from the centre, one of them at the angle
        `rotation`, which grows steadily at rotationSpeed. The balls do not affect it.
      - Each ball is a uniform solid disc (moment of inertia mass * radius^2 / 2) with angular velocity `spin`.
        Impacts are instantaneous, and no ball may leave the polygon or pass through another.
      - At a wall, use the velocity of the ball's point of contact relative to the moving wall at that point. The
        normal impulse reverses its normal part and scales it by `restitution`. The friction impulse, along the wall,
        is the one that would just stop the slipping there, limited to `friction` times the normal impulse. It
        changes both the ball's velocity and its spin.
      - Collisions between balls have the same restitution and no friction.

      params: { gravity, sides, polygonRadius, rotation, rotationSpeed, restitution, friction, balls: [{ x, y, vx, vy, spin, radius, mass }] }
      state: { rotation, balls: [{ x, y, vx, vy, spin }] }, with the balls in the order given
    terms:
      - *gravity
      - { name: friction, aliases: [frictional, fric, mu, μ, jt] }
      - &collision { name: collision, aliases: [collide, colliding, bounce, impact, contact, overlap, penetration] }
      - { name: rotation, aliases: [rotate, rotating, rot, spin, angle, angular, omega, theta] }
      - { name: restitution, aliases: [e, elasticity, bounciness, cor] }
      - *velocity
      - &impulse { name: impulse, aliases: [jn, jt, jx, jy, imp] }
      - &normal { name: normal, aliases: [nx, ny, vn] }
    interactive: true
    controls: *controls

  - id: projectile
    title: Projectile with air drag
    tags: [easy, fluids, contact]
    prompt: |
      Write an interactive simulation as one complete HTML file: a ball launched over flat ground, under gravity and
      quadratic air drag, in a wind. Draw its path, give it sliders for the launch angle and speed, and launch it at
      once. The page may launch it again a moment after it lands.

      Use SI units and radians. x points right and y up from the ground. gravity is a positive acceleration in -y.
      - The ball is a point of the given mass. It starts at (0, height) with velocity `speed`, at `angle` above +x.
      - The air moves horizontally at `wind`, positive toward +x. Drag acts against the ball's velocity relative to
        the air, with a force of dragConstant times the square of that relative speed.
      - When it reaches y = 0 it stays where it landed, with zero velocity.

      params: { gravity, mass, dragConstant, wind, speed, angle, height }
      state: { x, y, vx, vy }
    terms:
      - *gravity
      - { name: drag, aliases: [F_d, resistance] }
      - *velocity
      - wind
      - *mass
      - &angle { name: angle, aliases: [theta, θ, th, phi, ang] }
    interactive: true
    controls: *controls

  - id: pendulum
    title: Large-angle pendulum
    tags: [easy, oscillation, rotation]
    prompt: |
      Write an interactive simulation as one complete HTML file: a damped pendulum that is correct at any angle,
      over the top included. Show its energy, give it sliders for its length and damping, and start it swinging.

      Use SI units and radians. gravity is a positive acceleration, downward.
      - A point `mass` hangs on a rigid, massless rod of the given `length`.
      - `angle` is 0 straight down and positive anticlockwise. Do not wrap it: a full turn adds 2 pi.
      - The pivot resists with a torque of -damping * angularVelocity, in N m.
      - `energy` is kinetic plus potential energy, and is 0 at rest at the bottom.

      params: { gravity, length, mass, damping, angle, angularVelocity }
      state: { angle, angularVelocity, energy }
    terms:
      - *gravity
      - *angle
      - &angular-velocity { name: velocity, aliases: [v, vel, omega, ω, w, speed, theta dot] }
      - &damping { name: damping, aliases: [damp, damper, friction, drag, b, c, gamma] }
      - &energy { name: energy, aliases: [kinetic, potential, ke, pe] }
      - &length { name: length, aliases: [l, len, l1, l2] }
    interactive: true
    controls: *controls

  - id: driven-oscillator
    title: Driven damped oscillator
    tags: [easy, oscillation]
    prompt: |
      Write an interactive simulation as one complete HTML file: a block on a damped spring, driven by a periodic
      force. Draw the block, the spring and a trace of the motion, and give it sliders for the drive's frequency and
      the damping.

      Use SI units. x is the displacement from rest, and there is no gravity.
      - The spring obeys Hooke's law with the given `stiffness`, and the damper's force is -damping * velocity.
      - The drive is a cosine of amplitude driveForce, at its positive peak at time 0. driveFrequency is in hertz.
      - `energy` is the block's kinetic energy plus the spring's potential energy.

      params: { mass, stiffness, damping, driveForce, driveFrequency, x, velocity }
      state: { x, velocity, energy }
    terms:
      - { name: spring, aliases: [stiffness, k, hooke, restoring] }
      - *damping
      - { name: drive, aliases: [driving, driven, driver, forcing, F0] }
      - *velocity
      - *mass
      - *energy
    interactive: true
    controls: *controls

  - id: epidemic
    title: An epidemic with a lockdown
    tags: [easy, rates]
    prompt: |
      Write an interactive simulation as one complete HTML file: a deterministic SEIR epidemic with vaccination and a
      lockdown. Draw a bar and a curve for each of the four groups, give it sliders for the transmission rate and the
      day of the lockdown, and start with an outbreak under way.

      Time, dt included, is in days. The groups are numbers of people; do not round them. N is their sum.
      - transmissionRate * susceptible * infectious / N people a day move from susceptible to exposed. From
        lockdownDay on, that flow is multiplied by lockdownFactor.
      - The exposed become infectious, and the infectious recover, at constant rates per person, such that the mean
        stays are incubationPeriod and infectiousPeriod.
      - Vaccination moves vaccinationRate * susceptible people a day straight to recovered.

      params: { transmissionRate, incubationPeriod, infectiousPeriod, vaccinationRate, lockdownDay, lockdownFactor, susceptible, exposed, infectious, recovered }
      state: { susceptible, exposed, infectious, recovered }
    terms:
      - { name: susceptible, aliases: [S, dS] }
      - { name: exposed, aliases: [E, dE] }
      - { name: infectious, aliases: [infected, infection, dI] }
      - { name: recovered, aliases: [recovery, recoveries, removed, R, dR] }
      - { name: transmission, aliases: [beta, β] }
      - { name: vaccination, aliases: [vaccinated, vaccine, vacc, vax, nu] }
    interactive: true
    controls: *controls

  - id: kepler-orbit
    title: Kepler orbit
    tags: [medium, orbits, conservation]
    prompt: |
      Write an interactive simulation as one complete HTML file: a star and a heavy planet that orbit each other in a
      plane. Draw both with their trails, show the energy, and give it a slider for the planet's mass.

      The units are arbitrary but consistent: distances are a few units and an orbit takes a few units of time.
      - Both are point masses, and both move, under Newtonian gravity with the constant G. Add no softening.
      - Report positions and velocities in the frame in which they were given; do not recentre them.
      - `energy` is the kinetic energy of both plus their potential energy, which is 0 at infinite distance.

      params: { G, starMass, planetMass, star: { x, y, vx, vy }, planet: { x, y, vx, vy } }
      state: { star: { x, y, vx, vy }, planet: { x, y, vx, vy }, energy }
    terms:
      - { name: gravity, aliases: [g, grav, gravitational, gm, mu] }
      - { name: distance, aliases: [dist, r, r2, r3, d, d2, separation] }
      - *velocity
      - { name: mass, aliases: [m, m1, m2] }
      - *energy
      - &acceleration { name: acceleration, aliases: [accel, acc, a, ax, ay, force, f, fx, fy] }
    interactive: true
    controls: *controls

  - id: elastic-gas
    title: Gas of elastic discs
    tags: [medium, collisions, conservation]
    prompt: |
      Write an interactive simulation as one complete HTML file: a two-dimensional gas of hard discs of different
      sizes and masses in a box. Show its temperature, and give it a slider for the number of particles.

      Use SI units, with Boltzmann's constant taken as 1. The box spans x from 0 to `width` and y from 0 to `height`.
      - There is no gravity, friction or spin. A disc collides when its edge touches a wall or another disc, and every
        collision is instantaneous and perfectly elastic.
      - `temperature` is the mean kinetic energy of a particle.
      - `wallImpulse` is the sum of the sizes of all the impulses that the four walls have taken since the reset.

      params: { width, height, particles: [{ x, y, vx, vy, radius, mass }] }
      state: { particles: [{ x, y, vx, vy }], temperature, wallImpulse }, with the particles in the order given
    terms:
      - *collision
      - *velocity
      - { name: mass, aliases: [m, m1, m2] }
      - *impulse
      - { name: temperature, aliases: [temp, kinetic, ke] }
      - *normal
    interactive: true
    controls: *controls

  - id: refraction
    title: Light in a prism
    tags: [medium, optics]
    prompt: |
      Write an interactive simulation as one complete HTML file: a slowed pulse of light that travels through a glass
      prism, with refraction, dispersion and total internal reflection. Draw the prism, the pulse and its path, give
      it sliders for the direction and the wavelength, and fire it at once. The page may fire it again once it is
      out of sight.

      x points right and y up, and the scene lies within 4 units of the origin. Time is in seconds.
      - `prism` lists the corners of a convex polygon, anticlockwise. Its refractive index is cauchyA + cauchyB /
        wavelength^2, with the wavelength in micrometres. Everything outside has outerIndex, which may be the larger.
      - The pulse is a point. It starts at (x, y), inside or outside the prism, heading at `direction` radians
        anticlockwise from +x. Its speed is lightSpeed divided by the index where it is.
      - At a face it refracts by Snell's law, for its angle of incidence to the normal. Where that has no solution it
        is totally reflected. Ignore partial reflection.

      params: { lightSpeed, outerIndex, cauchyA, cauchyB, wavelength, prism: [{ x, y }], x, y, direction }
      state: { x, y, vx, vy }
    terms:
      - { name: refraction, aliases: [refract, refracted, refractive, snell, eta, sin t, sin2 t, cos t] }
      - { name: reflection, aliases: [reflect, reflected, tir] }
      - *normal
      - { name: wavelength, aliases: [lambda, λ, wl] }
      - *velocity
      - { name: incidence, aliases: [incident, cos i, sin i, theta i, cos1, theta1, dot] }
    interactive: true
    controls: *controls

  - id: heat-diffusion
    title: Heat in a rod of two metals
    tags: [hard, fields, stability]
    prompt: |
      Write an interactive simulation as one complete HTML file: heat conduction along a rod made of two metals that
      meet at its middle. Colour the rod by its temperature, graph the temperature, give it sliders for an end's
      temperature and a conductivity, and start it far from equilibrium.

      Use SI units and degrees Celsius. `temperature` is a list with an even number of entries: the values at the
      centres of that many equal cells, from left to right, along a rod of the given `length`.
      - Each half has its own conductivity (W/m/K) and heat capacity per volume (J/m^3/K). Heat flux follows
        Fourier's law, and the two halves are in perfect contact.
      - leftEnd and rightEnd are the temperatures at which the two end faces are held. null means insulated.
      - The rod also loses cooling * (T - ambient) watts per cubic metre everywhere.
      - Temperatures lie between 0 and 120. dt may be far above the stability limit of an explicit scheme.

      params: { length, leftConductivity, rightConductivity, leftCapacity, rightCapacity, leftEnd, rightEnd, cooling, ambient, temperature: [...] }
      state: { temperature: [...] }, at the same cells
    terms:
      - { name: temperature, aliases: [temp, T, u] }
      - { name: conductivity, aliases: [conductivities, conductance, cond, k, kappa] }
      - { name: capacity, aliases: [capacities, cap, c, cp, rho c] }
      - { name: flux, aliases: [fluxes, flow, q, fourier, conductance, laplacian, diffusion] }
      - { name: cooling, aliases: [cool, loss, h] }
      - { name: ambient, aliases: [amb] }
    interactive: true
    controls: *controls

  - id: string-waves
    title: Waves on a joined string
    tags: [hard, fields, stability, oscillation]
    prompt: |
      Write an interactive simulation as one complete HTML file: small transverse waves on a taut string whose two
      halves have different densities. Draw the string, give it sliders for the tension and the damping, and start it
      with a pulse.

      Use SI units. `displacement` and `velocity` are lists with the same odd number of entries: the values at evenly
      spaced points from the left end to the right end, both included, of a string of the given `length`.
      - The string obeys the linear wave equation, with one `tension` throughout and no gravity. Its mass per metre
        is leftDensity up to the middle and rightDensity beyond it.
      - Each metre of it feels a force of -damping * velocity.
      - The left end is fixed at 0. rightEnd is "fixed", or "free" to slide on a massless, frictionless ring.
      - Displacements reach about 0.2 m. dt may be far above the stability limit of an explicit scheme, and the
        scheme itself must not damp the waves.

      params: { length, tension, leftDensity, rightDensity, damping, rightEnd, displacement: [...], velocity: [...] }
      state: { displacement: [...] }, at the same points
    terms:
      - { name: tension, aliases: [T] }
      - { name: density, aliases: [densities, rho, mu, μ] }
      - { name: displacement, aliases: [disp, u, y] }
      - *velocity
      - *damping
      - { name: acceleration, aliases: [accel, acc, a, force, f, curvature, laplacian, lap] }
    interactive: true
    controls: *controls

  - id: double-pendulum
    title: Double pendulum of two rods
    tags: [hard, rotation, conservation, oscillation]
    prompt: |
      Write an interactive simulation as one complete HTML file: a double pendulum made of two rigid rods. Draw a
      trail behind its tip, give it sliders for the starting angles, and start it swinging.

      Use SI units and radians. gravity is a positive acceleration, downward.
      - Each rod is thin and uniform: its mass is spread evenly along its length, and there are no bobs. Rod 1 hangs
        by one end from a fixed, frictionless pivot, and rod 2 by one end from the other end of rod 1.
      - angle1 and angle2 are both measured from straight down, positive anticlockwise. Do not wrap them: a full turn
        adds 2 pi. velocity1 and velocity2 are their rates of change.
      - The hinge between the rods resists their relative rotation, with a torque of `friction` times their relative
        angular velocity. The rods pass through each other freely.

      params: { gravity, mass1, mass2, length1, length2, friction, angle1, angle2, velocity1, velocity2 }
      state: { angle1, angle2, velocity1, velocity2 }
    terms:
      - *gravity
      - { name: angle, aliases: [theta, θ, th, t1, t2, a1, a2, q1, q2] }
      - { name: velocity, aliases: [vel, omega, ω, w1, w2, v1, v2] }
      - { name: friction, aliases: [fric, damping, b, c] }
      - { name: mass, aliases: [m1, m2] }
      - *length
    interactive: true
    controls: *controls
