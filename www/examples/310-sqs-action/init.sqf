[] spawn {
    scriptName "heavy loop";
    while {true} do { allMissionObjects "" };
};

// The file's extension decides the kind of script.
player addAction ["Search in SQF", "search.sqf"];
player addAction ["Search in SQS", "search.sqs"];

report = {
    params ["_kind", "_frame", "_start"];
    hint format [
        "%1 waited for %2 more frames, and took %3 s",
        _kind, diag_frameNo - _frame,
        (diag_tickTime - _start) toFixed 1
    ];
};
