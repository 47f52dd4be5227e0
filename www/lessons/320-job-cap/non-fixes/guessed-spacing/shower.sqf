for "_i" from 1 to 150 do {
    call launch;
    sleep 0.03;
};
