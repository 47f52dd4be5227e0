// Runs for each player who presses Buy.
sleep random 0.1;
if (stock > 0) then { stock = stock - 1; call handOver };
