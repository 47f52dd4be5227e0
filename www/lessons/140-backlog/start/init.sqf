// Given: the rest of the mission.
// The goal also tries other values.
if (isNil "refreshMs") then { refreshMs = 8 };

refreshMap = {
    refreshMs call TS_fnc_work;
    systemChat format ["Map refreshed at %1 s", time toFixed 2];
};

execVM "map.sqf";
