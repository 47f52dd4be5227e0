private _options = [
    ["waves", 2], ["waveDelay", 0],
    ["waveSize", 20],
    ["launchInterval", 0.1],
    ["flightTime", 1],
    ["radius", 100]
];
["create", getPosASL player, _options]
    call FF_horror_fnc_hordeControl;
