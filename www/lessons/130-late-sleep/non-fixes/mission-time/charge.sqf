[{ time >= 0.52 }, { call detonate }] call CBA_fnc_waitUntilAndExecute;
