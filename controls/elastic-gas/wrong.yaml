why: Collisions swap the normal velocities, which is right only for equal masses.
find: 'const share = other.mass / (first.mass + second.mass);'
replace: 'const share = 0.5;'
