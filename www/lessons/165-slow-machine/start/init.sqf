// Given: the rest of the mission.
// The goal also tries other values.
if (isNil "listMs") then { listMs = 60 };
listsLoaded = 0;

loadPrices = {
    listMs call TS_fnc_work;
    listsLoaded = listsLoaded + 1;
};

openShop = {
    systemChat format [
        "Shop opens with %1 prices",
        ["no", "its"] select (listsLoaded > 0)
    ];
};

execVM "shop.sqf";
