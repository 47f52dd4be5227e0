// Every controller that the mod allows, each at its greatest size, on the island.
#define UNITS 6400

private _options = [
    ["waves", 0], ["waveSize", 200], ["launchInterval", 0], ["waveDelay", 0],
    ["maxAlive", 200], ["radius", 250], ["flightTime", 1]
];
private _hordes = [];
for "_i" from 0 to 31 do {
    private _center = AGLToASL (player getPos [350, _i * 360 / 32]);
    _hordes pushBack (["create", _center, _options] call FF_horror_fnc_hordeControl);
};

private _living = {
    private _sum = 0;
    { _sum = _sum + (_x getVariable "hordeCounts" select 0) } forEach _hordes;
    _sum
};
private _check = {
    private _counts = [call _living, count allUnits - count allPlayers];
    if (_counts isNotEqualTo [UNITS, UNITS]) then { throw format ["Living units, published and found: %1", _counts] };
};

waitUntil { sleep 0.5; call _living == UNITS };
call _check;
systemChat "32 controllers reach 6,400 units";

// The player keeps moving, so the units never come to rest.
for "_i" from 1 to 12 do {
    player setPos ([1000, 1000] getPos [50, _i * 150]);
    sleep 10;
    call _check;
};
systemChat "They hold 6,400 walking units";
systemChat "end";
