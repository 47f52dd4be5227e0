report = {
    systemChat format [
        "%1: %2", _this,
        ["unscheduled", "scheduled"] select canSuspend
    ];
};

addMissionEventHandler ["Draw3D", { "Draw3D" call report }];

[] spawn {
    scriptName "script";
    waitUntil { "Script" call report; false };
};

player addAction [
    "Wave", { "Action" call report },
    nil, 1, true, true, "",
    "'Condition' call report; true"
];

addMissionEventHandler ["EachFrame", { "EachFrame" call report }];
