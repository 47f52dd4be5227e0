[] spawn loadPrices;
sleep (25 / diag_fps);
call openShop;
