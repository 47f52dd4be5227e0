// Given: the rest of the mission.
// The goal also tries other values.
if (isNil "planMs") then { planMs = 30 };
plans = 0;

planAttack = {
    planMs call TS_fnc_work;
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
