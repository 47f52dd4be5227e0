private _loading = [] spawn loadPrices;
waitUntil { scriptDone _loading || time > 2 };
call openShop;
