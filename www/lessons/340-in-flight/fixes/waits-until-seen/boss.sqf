private _boss = _this;
while {alive _boss} do {
    sleep 0.5;
    waitUntil { !isObjectHidden _boss };
    call roar;
};
