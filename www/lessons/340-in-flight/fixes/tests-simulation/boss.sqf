private _boss = _this;
while {alive _boss} do {
    sleep 0.5;
    if (simulationEnabled _boss) then { call roar };
};
