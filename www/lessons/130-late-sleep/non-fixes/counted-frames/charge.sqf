[{ call detonate }, [], 26] call CBA_fnc_execAfterNFrames;
