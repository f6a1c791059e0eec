why: It does not search, and seals a cell altogether, which no material does.
find: 'running = search(params,'
replace: 'map[0] = 0; running = null && search(params,'
