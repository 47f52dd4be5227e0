for "_half" from 1 to 2 do {
    isNil { for "_i" from 1 to 15 do { call stockCrate } };
    sleep 0;
};
