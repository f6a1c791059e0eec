why: It shakes the cart with twice the force that it is allowed.
find: 'if (n <= MOST_LINKS && !params.unplanned) {'
replace: 'decide = () => { force = (simulation.steps % 2 ? 2 : -2) * params.maxForce; }; if (false) {'
