// Runs for each player who presses Buy.
if (stock > 0) then {
    stock = stock - 1;
    call handOver;
};
