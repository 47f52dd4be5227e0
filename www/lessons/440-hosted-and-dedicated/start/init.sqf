// Given: the rest of the mission. This file runs on every machine.
warn = {
    if (hasInterface) then { systemChat "Incoming! Take cover" };
};

if (isServer) then {
    execVM "artillery.sqf";
    sleep 3;
    diag_log text "The shells land";
};
