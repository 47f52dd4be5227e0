while {true} do {
    call refreshMap;
    sleep 0.1;
};
