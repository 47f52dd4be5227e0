// TS_fnc_work stands for that many milliseconds of code.
[] spawn { scriptName "radio";
    while {true} do { 0.5 call TS_fnc_work; sleep 0.01 };
};
[] spawn { scriptName "patrol";
    while {true} do { 1.2 call TS_fnc_work; sleep 0.01 };
};
[] spawn { scriptName "planner";
    while {true} do { 4 call TS_fnc_work; route = true; sleep 0.05 };
};
[] spawn { scriptName "convoy";
    while {true} do {
        route = false;
        waitUntil {route};
        systemChat "The convoy has its route";
    };
};
[] spawn { scriptName "weather";
    while {true} do { 2 call TS_fnc_work; sleep 0.03 };
};
