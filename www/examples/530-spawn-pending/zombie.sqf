params ["_unit", "_name", "_isCareful"];
scriptName _name;

for "_i" from 1 to 4 do {
    sleep 2;
    private _isFlying =
        _unit getVariable ["FF_horror_spawnPending", false];

    if !(_isCareful && _isFlying) then {
        systemChat format [
            "%1 attacks%2", _name,
            ["", " from mid-air, unseen"] select _isFlying
        ];
    };
};
