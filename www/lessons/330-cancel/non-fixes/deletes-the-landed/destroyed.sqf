["pause", _this] call FF_horror_fnc_hordeControl;
{ deleteVehicle _x } forEach (_this getVariable "hordeUnits");
