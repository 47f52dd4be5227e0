for "_convoy" from 1 to 12 do {
    _convoy call planRoute;
};
