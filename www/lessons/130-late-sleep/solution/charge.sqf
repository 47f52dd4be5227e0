// The charge has just been armed.
[{ call detonate }, [], 0.5] call CBA_fnc_waitAndExecute;
