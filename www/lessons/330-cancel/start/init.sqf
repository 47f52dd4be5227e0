// Given: the rest of the mission.
private _options = [["waveSize", 30], ["flightTime", 2], ["radius", 80]];
private _nest = ["create", [1000, 1100, 0], _options]
    call FF_horror_fnc_hordeControl;

sleep 3.3;
systemChat format (
    ["The nest is destroyed: %1 landed, %2 in the air"]
    + (_nest getVariable "hordeCounts")
);
_nest execVM "destroyed.sqf";

sleep 2.5;
standing = count allUnits - count allPlayers;
systemChat format ["%1 zombies are on the ground", standing];
