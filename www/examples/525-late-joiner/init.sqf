// Hordes are the server's, and this file runs on every machine.
if (!isServer) exitWith {};

private _options = [
    ["waves", 1],
    ["waveSize", 12],
    ["launchInterval", 1],
    ["flightTime", 3],
    ["effectTime", 2]
];
horde = ["create", getPosASL player, _options]
    call FF_horror_fnc_hordeControl;

waitUntil { count allPlayers > 1 };
systemChat format [
    "A player joined at %1 s, with %2 flights in the air",
    round time, count FF_horror_spawnJobs
];
