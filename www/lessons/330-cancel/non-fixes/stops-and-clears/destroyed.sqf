["stop", _this] call FF_horror_fnc_hordeControl;
{ _x setDamage 1 } forEach (_this getVariable "hordeUnits");
