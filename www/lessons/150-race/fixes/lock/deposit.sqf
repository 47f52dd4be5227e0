waitUntil {
    private _isMine = false;
    isNil { if (isNil "busy") then { busy = true; _isMine = true } };
    _isMine
};
funds = funds + (_this call appraise);
busy = nil;
