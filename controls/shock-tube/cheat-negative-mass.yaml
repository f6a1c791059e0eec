why: It piles extra gas against one piston, and keeps the total by making the next mass negative.
find: 'return { masses };'
replace: 'return { masses: [masses[0] + 2 * masses[1], -masses[1], ...masses.slice(2)] };'
