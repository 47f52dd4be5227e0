// Given: the rest of the mission.
// The goal also tries other values.
if (isNil "explodeAt") then { explodeAt = 3.3 };

private _options = [["waveSize", 30], ["flightTime", 2], ["radius", 80]];
private _nest = ["create", [1000, 1100, 0], _options]
    call FF_horror_fnc_hordeControl;

sleep explodeAt;
systemChat format (
    ["The nest is destroyed: %1 landed, %2 in the air"]
    + (_nest getVariable "hordeCounts")
);
private _landed = allUnits - allPlayers;
addMissionEventHandler ["EachFrame", {
    _thisArgs params ["_known"];
    {
        if ((_known pushBackUnique _x) >= 0) then { systemChat "One more lands" };
    } forEach allUnits;
}, [allUnits]];
_nest execVM "destroyed.sqf";

sleep 2.5;
private _gone = { !alive _x } count _landed;
systemChat (if (_gone == 0) then {
    "All that had landed are still there"
} else {
    format ["Of those that had landed, %1 are gone", _gone]
});
