for "_convoy" from 1 to 12 do {
    _convoy spawn {
        scriptName format ["route %1", _this];
        sleep ((_this - 1) * 0.08);
        _this call planRoute;
    };
};
