// Given: the rest of the mission.
boss = createGroup east createUnit ["Zombie", [1000, 1200, 0], [], 0, "NONE"];

roar = {
    systemChat (switch (true) do {
        case (isObjectHidden boss): { "Roar from an empty sky" };
        case (boss distance2D player < 100): { "Roar beside the player" };
        default { "Roar in the lair" };
    });
};

boss execVM "boss.sqf";

sleep 1.2;
[boss, [1000, 1040], [["flightTime", 2 + random 2]]]
    call FF_horror_fnc_flyingSpawn;
