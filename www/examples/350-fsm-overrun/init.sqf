[] execFSM "commander.fsm";

[] spawn {
    scriptName "clock";
    waitUntil {
        if (diag_deltaTime > 0.025) then {
            systemChat format [
                "A frame took %1 ms",
                round (diag_deltaTime * 1000)
            ];
        };
        false
    };
};
