// Given: the rest of the mission.
plans = 0;

planAttack = {
    30 call TS_fnc_work;
    plans = plans + 1;
};

giveOrders = {
    systemChat ([
        "Orders: none, for there is no plan yet",
        "Orders: attack at dawn"
    ] select (plans > 0));
};

sleep 0.1;
[] execFSM "commander.fsm";
