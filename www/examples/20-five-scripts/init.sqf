// MS call TS_fnc_work stands for MS milliseconds of code.
[] spawn {
    scriptName "radio";
    while {true} do { 0.4 call TS_fnc_work; sleep 0.01 };
};
[] spawn {
    scriptName "patrol";
    while {true} do { 1.1 call TS_fnc_work; sleep 0.03 };
};
[] spawn {
    scriptName "route planner";
    while {true} do {
        7 call TS_fnc_work;
        routeReady = true;
        sleep 0.06;
    };
};
[] spawn {
    scriptName "convoy";
    while {true} do {
        routeReady = false;
        waitUntil {routeReady};
        0.6 call TS_fnc_work;
        systemChat "The convoy has its route";
    };
};
[] spawn {
    scriptName "weather";
    while {true} do { 0.8 call TS_fnc_work; sleep 0.05 };
};
