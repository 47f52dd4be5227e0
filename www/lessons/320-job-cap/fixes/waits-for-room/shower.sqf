for "_i" from 1 to 150 do {
    waitUntil { count FF_horror_spawnJobs < 128 };
    call launch;
};
