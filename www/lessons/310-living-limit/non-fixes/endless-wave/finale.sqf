private _options = [
    ["waves", 1],
    ["waveSize", 100],
    ["maxAlive", 40],
    ["launchInterval", 0.1],
    ["flightTime", 1],
    ["radius", 100]
];
["create", getPosASL player, _options]
    call FF_horror_fnc_hordeControl;
