private _boss = _this;
while {alive _boss} do {
    sleep 0.5;
    if (_boss getVariable ["FF_horror_spawnPending", false]) then { sleep 4 };
    call roar;
};
