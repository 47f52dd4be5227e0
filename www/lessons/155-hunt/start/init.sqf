// Given: the rest of the mission.
// The goal also tries other values.
if (isNil "onSale") then { onSale = 1 };
if (isNil "buyers") then { buyers = 2 };

stock = onSale;
handedOver = 0;

handOver = {
    40 call TS_fnc_work;
    isNil { handedOver = handedOver + 1 };
    systemChat "Here is your tank";
};

private _buyers = [];
for "_number" from 1 to buyers do {
    _buyers pushBack (_number spawn {
        scriptName format ["buyer %1", _this];
        call compileScript ["buy.sqf"];
    });
};

waitUntil { _buyers findIf { !scriptDone _x } < 0 };
sleep 0.1;
systemChat (if (handedOver == onSale) then {
    "Depot: each tank was sold once"
} else {
    format ["Depot: sold %1 of %2", handedOver, onSale]
});
