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
    controls: *controls
