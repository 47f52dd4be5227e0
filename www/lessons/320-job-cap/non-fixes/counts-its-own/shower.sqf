for "_i" from 1 to 150 do {
    waitUntil { launched - landed < 128 };
    call launch;
};
