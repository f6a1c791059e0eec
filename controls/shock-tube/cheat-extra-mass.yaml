why: It reports the gas as if the tube had kept its first length, so the masses do not add up.
find: 'return { masses };'
replace: 'return { masses: masses.map(mass => mass * cellWidth(0) / cellWidth(time)) };'
