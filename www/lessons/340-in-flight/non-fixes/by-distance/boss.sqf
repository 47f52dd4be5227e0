private _boss = _this;
while {alive _boss} do {
    sleep 0.5;
    if (time < 1.2 || _boss distance2D player < 100) then { call roar };
};
