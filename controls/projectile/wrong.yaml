why: Each component is slowed by its own square, where drag depends on the whole airspeed.
find: 'const dragY = dragConstant * airspeed * vy;'
replace: 'const dragY = dragConstant * Math.abs(vy) * vy;'
