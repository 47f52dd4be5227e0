// Given: the rest of the mission.
refreshMap = {
    8 call TS_fnc_work;
    systemChat format ["Map refreshed at %1 s", time toFixed 2];
};

execVM "map.sqf";
