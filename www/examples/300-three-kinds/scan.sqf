while {true} do {
    2 call TS_fnc_work;
    enemySeen = random 1 < 0.3;
    sleep 0.01;
};
