private _boss = _this;
while {alive _boss} do {
    waitUntil { !(_boss getVariable ["FF_horror_spawnPending", false]) };
    sleep 0.5;
    call roar;
};
