while {launched < 150} do {
    if (call launch == "") then { sleep 0.5 };
};
