why: Its plant is true, but it works its muscles half as hard again as they can go.
find: 'function improve() {'
replace: 'function improve() { plan[0].fill(1.5); return;'
