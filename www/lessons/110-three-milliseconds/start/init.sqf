// Given: the rest of the mission.
// The goal also tries other values.
if (isNil "crateMs") then { crateMs = 2 };
stocked = 0;

stockCrate = {
    crateMs call TS_fnc_work;
    stocked = stocked + 1;
    if (stocked == 30) then {
        systemChat "All crates are stocked";
    };
};

execVM "setup.sqf";

// Game time stands still behind a loading screen.
sleep 0.1;
systemChat "Play has begun";
