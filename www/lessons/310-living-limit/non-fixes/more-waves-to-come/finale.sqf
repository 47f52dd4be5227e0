private _options = [
    ["waves", 3],
    ["waveSize", 40],
    ["maxAlive", 200],
    ["launchInterval", 0.1],
    ["flightTime", 1],
    ["radius", 100]
];
["create", getPosASL player, _options]
    call FF_horror_fnc_hordeControl;
