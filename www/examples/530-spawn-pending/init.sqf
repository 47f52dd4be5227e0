private _group = createGroup east;
{
    _x params ["_name", "_isCareful", "_east"];
    private _unit = _group createUnit [
        "Zombie", [_east, 1120, 0], [], 0, "CAN_COLLIDE"
    ];
    [_unit, [_east, 1040, 0], [["flightTime", 5]]]
        call FF_horror_fnc_flyingSpawn;
    [_unit, _name, _isCareful] execVM "zombie.sqf";
} forEach [["Careless", false, 960], ["Careful", true, 1040]];
