why: The superbee limiter keeps contact surfaces much sharper.
find: 'back * on / (back + on)'
replace: 'Math.sign(on) * Math.min(Math.abs(back), Math.abs(on), Math.max(Math.abs(back), Math.abs(on)) / 2)'
