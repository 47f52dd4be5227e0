["pause", _this] call FF_horror_fnc_hordeControl;
sleep 0.15;
["stop", _this] call FF_horror_fnc_hordeControl;
