for "_i" from 1 to 150 do {
    waitUntil { call launch != "" };
};
