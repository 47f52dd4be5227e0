// This file runs on every machine.
ping = { _this remoteExec ["pong", remoteExecutedOwner] };
pong = {
    private _trip = round (1000 * (diag_tickTime - _this));
    systemChat format ["There and back in %1 ms", _trip];
};

if (hasInterface) then {
    for "_i" from 1 to 4 do {
        sleep 0.5;
        diag_tickTime remoteExec ["ping", 2];
    };
};
