// Runs for each player who presses Buy.
isNil {
    if (stock > 0) then { stock = stock - 1; call handOver };
};
