private _options = [
    ["waves", 0],
    ["waveSize", 1000],
    ["launchInterval", 0.3],
    ["maxAlive", 60],
    ["radius", 70],
    ["flightTime", 4]
];
for "_i" from 0 to 31 do {
    private _x0 = 440 + 160 * (_i % 8);
    private _y0 = 760 + 160 * floor (_i / 8);
    ["create", [_x0, _y0, 0], _options]
        call FF_horror_fnc_hordeControl;
    sleep 0.03;
};

while {true} do {
    sleep 2;
    systemChat format ["%1 jobs", count FF_horror_spawnJobs];
};
