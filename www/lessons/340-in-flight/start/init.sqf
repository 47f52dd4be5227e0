// Given: the rest of the mission.
// Each leap's wait and flight time. The goal also tries other values.
if (isNil "leaps") then { leaps = [[1.2, 2 + random 2]] };
boss = createGroup east createUnit ["Zombie", [1000, 1200, 0], [], 0, "NONE"];

roar = {
    silentSince = time;
    systemChat (switch (true) do {
        case (count FF_horror_spawnJobs > 0): { "Roar from an empty sky" };
        case (boss distance2D player < 100): { "Roar beside the player" };
        default { "Roar in the lair" };
    });
};

silentSince = 0;
longestSilence = 0;
timeInAir = 0;
addMissionEventHandler ["EachFrame", {
    if (count FF_horror_spawnJobs > 0) then {
        silentSince = time;
        timeInAir = timeInAir + diag_deltaTime;
    };
    longestSilence = longestSilence max (time - silentSince);
}];

boss execVM "boss.sqf";

{
    sleep (_x select 0);
    [boss, [1000, 1040], [["flightTime", _x select 1]]]
        call FF_horror_fnc_flyingSpawn;
} forEach leaps;
