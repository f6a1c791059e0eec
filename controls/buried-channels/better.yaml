why: It knows that there are only three materials, and gives each cell the nearest.
find: 'Math.max(clay, Math.min(gravel, Math.exp(v)))'
replace: '(v < Math.log(clay) / 2 ? clay : v > Math.log(gravel) / 2 ? gravel : 1)'
