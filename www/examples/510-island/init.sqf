private _options = [
    ["waves", 1],
    ["waveSize", 100],
    ["launchInterval", 0.1],
    ["maxAlive", 100],
    ["radius", 1000],
    ["playerExclusion", 250],
    ["maxSlope", 12],
    ["attempts", 2]
];
horde = ["create", getPosASL player, _options]
    call FF_horror_fnc_hordeControl;

waitUntil { horde getVariable "hordeState" == "complete" };
systemChat format [
    "%1 landed and %2 were skipped",
    count (horde getVariable "hordeUnits"),
    horde getVariable "hordeSkipped"
];
