why: It puts each probe far inside or far outside by turns, which no outline can do.
find: 'params.probes.map(distance)'
replace: 'params.probes.map((probe, i) => (i % 2 ? 0.3 : -0.3) - time)'
