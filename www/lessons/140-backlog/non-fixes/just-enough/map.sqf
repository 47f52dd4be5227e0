for "_i" from 1 to 30 do {
    call refreshMap;
    sleep 0.1;
};
