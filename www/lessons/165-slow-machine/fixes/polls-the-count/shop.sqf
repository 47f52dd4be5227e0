[] spawn loadPrices;
while {listsLoaded == 0} do { sleep 0.1 };
call openShop;
