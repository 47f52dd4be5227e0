private _boss = _this;
while {alive _boss} do {
    sleep 0.5;
    { [_x, false] call FF_horror_fnc_spawnFinish } forEach keys FF_horror_spawnJobs;
    call roar;
};
