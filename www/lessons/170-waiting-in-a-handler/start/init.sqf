// Given: the rest of the mission.
removeBody = {
    if (isNull _this || { alive _this }) exitWith {};
    private _lay = time - (_this getVariable "diedAt");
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
execVM "bodies.sqf";

{
    sleep 0.3;
    _x setVariable ["diedAt", time];
    _x setDamage 1;
} forEach guards;
