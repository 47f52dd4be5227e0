["pause", _this] call FF_horror_fnc_hordeControl;
private _first = allUnits;
while {true} do {
    { deleteVehicle _x } forEach allUnits - _first;
    sleep 0.01;
};
