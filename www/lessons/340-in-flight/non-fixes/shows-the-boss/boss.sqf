private _boss = _this;
while {alive _boss} do {
    sleep 0.5;
    _boss hideObjectGlobal false;
    call roar;
};
