// Given: the rest of the mission.
planned = 0;

planRoute = {
    10 call TS_fnc_work;
    planned = planned + 1;
    systemChat format ["Convoy %1 leaves", _this];
};

execVM "convoys.sqf";
