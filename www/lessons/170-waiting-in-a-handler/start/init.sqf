// Given: the rest of the mission.
// Who dies, and after what pause. The goal also tries other values.
if (isNil "deaths") then { deaths = [[0, 0.3], [1, 0.3], [2, 0.3]] };

fallen = [];
diedAt = [];
removeBody = {
    if (isNull _this || { alive _this }) exitWith {};
    private _lay = time - (diedAt select (fallen find _this));
    deleteVehicle _this;
    systemChat format [
        "Body removed %1, after %2 s",
        ["at the wrong time", "on time"] select (_lay > 0.99 && _lay < 1.2),
        _lay toFixed 2
    ];
};

private _group = createGroup east;
guards = [1, 2, 3] apply {
    _group createUnit ["O_Soldier_F", [1000 + _x, 1020, 0], [], 0, "NONE"]
};
private _deaths = deaths apply { [guards select (_x select 0), _x select 1] };
execVM "bodies.sqf";

{
    _x params ["_guard", "_pause"];
    if (_pause > 0) then { sleep _pause };
    fallen pushBack _guard;
    diedAt pushBack time;
    _guard setDamage 1;
} forEach _deaths;
