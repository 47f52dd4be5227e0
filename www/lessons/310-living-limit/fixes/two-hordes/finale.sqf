private _options = [["waves", 1], ["waveSize", 20], ["launchInterval", 0.1]];
for "_i" from 1 to 2 do {
    ["create", player, _options] call FF_horror_fnc_hordeControl;
};
