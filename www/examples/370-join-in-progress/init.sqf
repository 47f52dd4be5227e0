// This file runs on every machine.
if (isServer) then {
    { weather = _x; publicVariable "weather"; sleep 0.4 } forEach ["clear", "rain"];
    "Said once" remoteExec ["systemChat", -2];
    "Kept for late joiners" remoteExec ["systemChat", -2, "notice"];
} else {
    waitUntil { !isNil "weather" };
    systemChat format ["The weather is %1 as I arrive", weather];
};
