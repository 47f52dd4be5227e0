for "_i" from 1 to 50 do {
    _i spawn {
        scriptName format ["busy %1", _this];
        while {true} do { 100 call TS_fnc_work };
    };
};

report = {
    params ["_name", "_start"];
    private _took = (time - _start) toFixed 2;
    systemChat format ["%1 took %2 s", _name, _took];
};

again = {
    [{
        ["waitAndExecute", _this] call report;
        call again;
    }, time, 0.5] call CBA_fnc_waitAndExecute;
};
call again;

scriptName "sleeper";
while {true} do {
    private _start = time;
    sleep 0.5;
    ["sleep", _start] call report;
};
