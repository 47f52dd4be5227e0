[MET_fnc_giveWeather, [], 2] call CBA_fnc_waitAndExecute;
