addMissionEventHandler ["EachFrame", {
    if (time < 2) exitWith {};
    removeMissionEventHandler ["EachFrame", _thisEventHandler];
    call MET_fnc_giveWeather;
}];
