addMissionEventHandler ["EachFrame", {
    [] spawn {
        scriptName "update";
        // About 4 ms of real instructions.
        private _sum = 0;
        for "_i" from 1 to 6500 do { _sum = _sum + _i };
    };
}];

scriptName "counter";
while {true} do {
    sleep 1;
    systemChat format [
        "%1 updates are queued", diag_activeScripts select 0
    ];
};
