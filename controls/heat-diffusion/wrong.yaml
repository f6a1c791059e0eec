why: Both metals take the left one's heat capacity.
find: 'const capacity = isLeft(cell) ? leftCapacity : rightCapacity;'
replace: 'const capacity = isLeft(cell) ? leftCapacity : leftCapacity;'
