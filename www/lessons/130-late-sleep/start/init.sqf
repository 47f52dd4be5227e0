// Given: the rest of the mission.
scriptName "charge";

detonate = {
    systemChat format ["Boom, at %1 s", time toFixed 2];
};

call compile preprocessFileLineNumbers "charge.sqf";
