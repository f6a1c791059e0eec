why: It looks at the first well only, and so maps the others' cells against their cores.
find: 'site = params;'
replace: 'site = params = { ...params, wells: params.wells.slice(0, 1), drawdowns: [[params.drawdowns[0][0]]] };'
