// Given: shows the orders to this machine's player.
if (!hasInterface) exitWith {};
systemChat format ["Orders: %1", _this];
if (_this == "Take the bridge" && time > 1.5) then { systemChat "Sent to the bridge, long after it was called off" };
