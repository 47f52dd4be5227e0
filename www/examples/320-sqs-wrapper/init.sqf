rebuild = {
    private _start = diag_frameNo;
    for "_i" from 1 to 12 do { 5 call TS_fnc_work };
    systemChat format [
        "%1: cut off %2 times", _this, diag_frameNo - _start
    ];
};

private _spawned = "Spawned" spawn rebuild;
waitUntil { scriptDone _spawned };

"Through SQS" exec "shield.sqs";
