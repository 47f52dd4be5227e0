// Runs for each player who presses Buy.
private _left = [{ stock = stock - 1; stock }] call CBA_fnc_directCall;
if (_left >= 0) then { call handOver };
