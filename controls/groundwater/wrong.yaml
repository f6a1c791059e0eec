why: Buoyancy uses the block's density in place of the water's, so nothing ever floats.
find: 'const buoyancy = waterDensity * gravity'
replace: 'const buoyancy = bodyDensity * gravity'
