[{ time >= _this }, { call detonate }, time + 0.5] call CBA_fnc_waitUntilAndExecute;
