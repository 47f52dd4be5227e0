for "_i" from 1 to 50 do {
    _i spawn {
        scriptName format ["busy %1", _this];
        while {true} do { 100 call TS_fnc_work };
    };
};

{
    _x spawn {
        scriptName format ["sleep %1", _this];
        while {true} do {
            private _start = time;
            sleep _this;
            private _took = (time - _start) toFixed 2;
            systemChat format ["%1 s took %2 s", _this, _took];
        };
    };
} forEach [1, 1.0001];
