private _create = {
    ["create", _this, [["waveSize", 30], ["radius", 80]]]
        call FF_horror_fnc_hordeControl
};
private _west = [890, 1000, 0] call _create;
private _east = [1110, 1000, 0] call _create;

private _report = {
    {
        systemChat format [
            "%1: living and incoming %2",
            _x getVariable "hordeState",
            _x getVariable "hordeCounts"
        ];
    } forEach [_west, _east];
};

sleep 5;
["pause", _west] call FF_horror_fnc_hordeControl;
["stop", _east] call FF_horror_fnc_hordeControl;
call _report;

sleep 4;
call _report;
