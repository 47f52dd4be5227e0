// Runs for each player who presses Buy.
if (stock > 0) then {
    isNil { stock = stock - 1 };
    call handOver;
};
