// Given: the rest of the mission.
listsLoaded = 0;

loadPrices = {
    60 call TS_fnc_work;
    listsLoaded = listsLoaded + 1;
};

openShop = {
    systemChat format [
        "Shop opens with %1 prices",
        ["no", "its"] select (listsLoaded > 0)
    ];
};

execVM "shop.sqf";
