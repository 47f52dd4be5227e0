// Runs for each player who presses Buy.
private _isMine = false;
isNil {
    _isMine = stock > 0;
    if (_isMine) then { stock = stock - 1 };
};
if (_isMine) then { call handOver };
