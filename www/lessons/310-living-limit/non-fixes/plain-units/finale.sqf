for "_i" from 1 to 40 do {
    createGroup east createUnit ["Zombie", [1000, 1100, 0], [], 0, "NONE"];
};
