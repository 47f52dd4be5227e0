// Runs for each player who presses Buy.
waitUntil {
    private _isMine = false;
    isNil { if (isNil "busy") then { busy = true; _isMine = true } };
    _isMine
};
if (stock > 0) then { stock = stock - 1; call handOver };
busy = nil;
