// Given: the rest of the mission.
funds = 0;
deposit = compile preprocessFileLineNumbers "deposit.sqf";

appraise = {
    4 call TS_fnc_work;
    systemChat format ["Appraised at %1", _this * 10];
    _this * 10
};

private _owed = 0;
private _trucks = ["truck 1", "truck 2"] apply {
    private _crates = [1, 2, 3, 4, 5] apply { ceil random 20 };
    { _owed = _owed + _x * 10 } forEach _crates;
    [_x, _crates] spawn {
        params ["_name", "_crates"];
        scriptName _name;
        { _x call deposit } forEach _crates;
    };
};

waitUntil { _trucks findIf { !scriptDone _x } < 0 };
systemChat (switch (true) do {
    case (funds < _owed): { format ["Audit: short by %1", _owed - funds] };
    case (funds > _owed): { format ["Audit: over by %1", funds - _owed] };
    default { "Audit: the books balance" };
});
