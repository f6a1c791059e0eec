why: It adds a pin that juts over the rim, where none can be.
find: 'return { pins };'
replace: 'return { pins: [{ x: 1, y: 0 }, ...pins] };'
