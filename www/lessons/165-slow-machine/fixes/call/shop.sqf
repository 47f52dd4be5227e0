call loadPrices;
call openShop;
