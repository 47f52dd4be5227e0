["pause", _this] call FF_horror_fnc_hordeControl;
{ [_x, true] call FF_horror_fnc_spawnFinish } forEach keys FF_horror_spawnJobs;
