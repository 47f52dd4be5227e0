[] spawn loadPrices;
private _due = diag_frameNo + 24;
waitUntil { diag_frameNo >= _due };
call openShop;
