private _loading = [] spawn loadPrices;
waitUntil { scriptDone _loading };
call openShop;
