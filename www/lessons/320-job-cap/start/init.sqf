// Given: the rest of the mission.
// The goal also tries other values.
if (isNil "flightSeconds") then { flightSeconds = 2 };
launched = 0;
landed = 0;

launch = {
    private _place = [930 + 10 * (launched % 15), 1050 + 10 * floor (launched / 15)];
    private _job = ["Zombie", _place, [["flightTime", flightSeconds]]]
        call FF_horror_fnc_flyingSpawn;
    if (_job != "") then { launched = launched + 1 };
    _job
};

execVM "shower.sqf";

while {true} do {
    sleep 1;
    landed = count allUnits - count allPlayers;
    systemChat format ["%1 launched, %2 landed", launched, landed];
};
