private _prepare = {
    private _start = diag_frameNo;
    300 call TS_fnc_work;
    systemChat format [
        "%1: %2 frames", _this, diag_frameNo - _start
    ];
};

// The larger budget begins with the next cycle.
startLoadingScreen ["Preparing"];
"Behind a loading screen" call _prepare;
endLoadingScreen;

// `time` stood still meanwhile.
systemChat format ["time is %1", time];
sleep 0.01;

"In the open" call _prepare;
