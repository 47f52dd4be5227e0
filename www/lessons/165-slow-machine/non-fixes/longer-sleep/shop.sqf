[] spawn loadPrices;
sleep 2;
call openShop;
