// A handler is unscheduled: no budget cuts it off.
handlerMs = 0;
addMissionEventHandler ["EachFrame", {
    handlerMs = (handlerMs + 0.1) min 24;
    handlerMs call TS_fnc_work;
}];

[] spawn {
    scriptName "meter";
    while {true} do {
        sleep 0.5;
        systemChat format [
            "%1 ms in the handler, %2 FPS",
            round handlerMs,
            round diag_fps
        ];
    };
};
