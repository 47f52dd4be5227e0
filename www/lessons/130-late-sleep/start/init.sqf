// Given: the rest of the mission.
scriptName "charge";

detonate = {
    fuse = time - armedAt;
    systemChat format ["Boom, after %1 s", fuse toFixed 2];
};

// The goal also arms it later.
if (!isNil "armAfter") then { sleep armAfter };
armedAt = time;
call compile preprocessFileLineNumbers "charge.sqf";
