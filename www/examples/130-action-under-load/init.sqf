// One call takes about 6 ms and cannot be cut short.
[] spawn {
    scriptName "heavy loop";
    while {true} do { allMissionObjects "" };
};

// An action's code joins the same queue as everything else.
player addAction ["Search the area", {
    scriptName "search";
    private _frame = diag_frameNo;
    private _start = diag_tickTime;
    for "_i" from 1 to 100 do { allMissionObjects "" };
    hint format [
        "The search took %1 frames and %2 s",
        diag_frameNo - _frame,
        (diag_tickTime - _start) toFixed 1
    ];
}];
