private _options = [
    ["pool", "Walker=3, Runner=1"],
    ["waves", 3],
    ["waveSize", 10],
    ["waveDelay", 4]
];
horde = ["create", getPosASL player, _options]
    call FF_horror_fnc_hordeControl;

for "_wave" from 1 to 3 do {
    waitUntil { horde getVariable "hordeWave" >= _wave };
    systemChat format ["Wave %1", _wave];
};
waitUntil { horde getVariable "hordeState" == "complete" };
systemChat format [
    "Complete, with %1 units",
    count (horde getVariable "hordeUnits")
];
