for "_convoy" from 1 to 12 do {
    _convoy spawn {
        scriptName format ["route %1", _this];
        isNil { _this call planRoute };
    };
};
