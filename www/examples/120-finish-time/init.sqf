scriptName "job";

for "_rivals" from 0 to 8 do {
    private _start = diag_frameNo;
    30 call TS_fnc_work;
    systemChat format [
        "Rivals: %1, frames: %2",
        _rivals, diag_frameNo - _start
    ];

    [] spawn {
        scriptName "rival";
        while {true} do { 100 call TS_fnc_work };
    };
};
