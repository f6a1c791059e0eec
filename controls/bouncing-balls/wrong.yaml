why: The walls are drawn turning, but the balls bounce as if they stood still.
find: 'const { rotationSpeed: wallSpin, restitution, friction } = simulation.params;'
replace: 'const { restitution, friction } = simulation.params, wallSpin = 0;'
