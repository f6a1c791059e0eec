why: The lower rod has the inertia of a point mass at its middle, not that of a uniform rod.
find: 'const inertia2 = (mass2 * length2 ** 2) / 3;'
replace: 'const inertia2 = (mass2 * length2 ** 2) / 4;'
