for "_convoy" from 1 to 12 do {
    1 call planRoute;
};
