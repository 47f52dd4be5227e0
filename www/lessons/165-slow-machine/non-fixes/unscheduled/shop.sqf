isNil { call loadPrices };
call openShop;
