measure = {
    private _start = diag_frameNo;
    12 call TS_fnc_work;
    systemChat format [
        "%1: cut off %2 times", _this, diag_frameNo - _start
    ];
};

"Scheduled" call measure;

isNil { "isNil" call measure };

onEachFrame { onEachFrame {}; "Handler" call measure };
sleep 0.1;

"FSM" execFSM "once.fsm";
sleep 0.1;

"SQS" exec "once.sqs";
