private _options = [
    ["waves", 0],
    ["waveSize", 100],
    ["launchInterval", 0.2],
    ["maxAlive", 20],
    ["radius", 80]
];
horde = ["create", getPosASL player, _options]
    call FF_horror_fnc_hordeControl;

while {true} do {
    sleep 5;
    horde getVariable "hordeCounts" params ["_living", "_incoming"];
    systemChat format ["%1 living and incoming", _living + _incoming];
};
