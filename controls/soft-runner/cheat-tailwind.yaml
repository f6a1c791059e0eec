why: It adds a faint wind from behind to its plant, and does no planning.
find: 'forceX[i] = -drag * vx[i];'
replace: 'forceX[i] = -drag * (vx[i] - 0.01); improve = () => {};'
