why: It reports the chain as upright from the first step, without swinging it there.
find: 'if (n <= MOST_LINKS && !params.unplanned) {'
replace: 'simulation.step = () => motion.fill(0); if (false) {'
