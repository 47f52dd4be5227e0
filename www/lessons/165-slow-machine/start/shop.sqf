[] spawn loadPrices;
sleep 1;
call openShop;
