// Given: the rest of the mission.
stocked = 0;

stockCrate = {
    2 call TS_fnc_work;
    stocked = stocked + 1;
    if (stocked == 30) then {
        systemChat "All crates are stocked";
    };
};

execVM "setup.sqf";

// Game time stands still behind a loading screen.
sleep 0.1;
systemChat "Play has begun";
