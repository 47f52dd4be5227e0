for "_i" from 1 to 2 do { alarm = true; sleep 0.2; alarm = false; sleep 0.1 };
