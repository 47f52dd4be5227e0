// Runs for each player who presses Buy.
waitUntil { isNil "busy" };
busy = true;
if (stock > 0) then { stock = stock - 1; call handOver };
busy = nil;
