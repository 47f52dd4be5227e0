listsLoaded = 1;
call openShop;
