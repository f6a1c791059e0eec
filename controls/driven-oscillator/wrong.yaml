why: It takes the drive's frequency in hertz for an angular frequency.
find: 'Math.cos(2 * Math.PI * driveFrequency * time)'
replace: 'Math.cos(driveFrequency * time)'
