// Arithmetic on locals. Every value is a whole number that a 32-bit float holds exactly.
private _state = 1;
for "_step" from 1 to 1000000 do { _state = (_state * 5 + _step) % 8191 };
systemChat str _state;
