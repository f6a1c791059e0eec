why: It rolls the shots through the pins that it has found, and so finds more behind them.
find: 'ROUNDS = 1'
replace: 'ROUNDS = 3'
