// This file runs on every machine.
points = 0;

if (isServer) then {
    [] spawn {
        for "_i" from 1 to 3 do { sleep 0.5; points = points + 10 };
        publicVariable "points";
    };
};

for "_i" from 1 to 4 do {
    sleep 0.55;
    systemChat format ["The score here is %1", points];
};
