1 call planRoute;
for "_i" from 2 to 12 do { _i spawn planRoute };
