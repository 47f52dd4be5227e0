private _boss = _this;
while {alive _boss} do {
    sleep 0.5;
    if (_boss getVariable ["FF_horror_spawnPending", false]) exitWith {};
    call roar;
};
