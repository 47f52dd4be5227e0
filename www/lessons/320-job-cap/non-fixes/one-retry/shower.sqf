for "_i" from 1 to 150 do {
    if (call launch == "") then { sleep 2.5; call launch };
};
