// Given: the rest of the mission.
// The goal also tries other values.
if (isNil "truckCount") then { truckCount = 2 };
if (isNil "extraMs") then { extraMs = 0 };

funds = 0;
appraised = [];
deposit = compile preprocessFileLineNumbers "deposit.sqf";

appraise = {
    (4 + random extraMs) call TS_fnc_work;
    appraised pushBack _this;
    systemChat format ["Appraised at %1", _this * 10];
    _this * 10
};

private _owed = 0;
private _trucks = [];
for "_number" from 1 to truckCount do {
    private _crates = [1, 2, 3, 4, 5] apply { ceil random 20 };
    { _owed = _owed + _x * 10 } forEach _crates;
    _trucks pushBack [format ["truck %1", _number], _crates];
};
_trucks = _trucks apply {
    _x spawn {
        params ["_name", "_crates"];
        scriptName _name;
        { _x call deposit } forEach _crates;
    };
};

waitUntil { _trucks findIf { !scriptDone _x } < 0 };
sleep 0.1;
systemChat (if (count appraised == 5 * count _trucks) then {
    "Count: every crate was appraised"
} else {
    format ["Count: %1 appraisals for %2 crates", count appraised, 5 * count _trucks]
});
systemChat (switch (true) do {
    case (funds < _owed): { format ["Audit: short by %1", _owed - funds] };
    case (funds > _owed): { format ["Audit: over by %1", funds - _owed] };
    default { "Audit: the books balance" };
});
