why: It reports true distances from a circle, but one that shrinks, as resin never does.
find: 'params.probes.map(distance)'
replace: 'params.probes.map(({ x, y }) => Math.hypot(x, y) - 0.6 + 0.05 * time)'
