why: It uses the small-angle approximation, so the period does not grow with the swing.
find: 'length * Math.sin(angle) - damping'
replace: 'length * angle - damping'
