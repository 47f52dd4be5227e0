params ["_truck"];
for "_i" from 1 to 5 do { _truck setFuel 1; sleep 0.1 };
