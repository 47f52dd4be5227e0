private _boss = _this;
while {alive _boss} do {
    sleep 0.5;
    if (time < 1.2 || time > 5.2) then { call roar };
};
