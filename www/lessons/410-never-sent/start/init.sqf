// Given: the rest of the mission. This file runs on every machine.
if (isServer) then {
    drawCode = { lockCode = 1000 + floor random 9000; lockCode };
    checkCode = {
        params ["_player", "_typed"];
        (_typed == str lockCode) remoteExecCall ["showDoor", _player];
    };
    execVM "vault.sqf";
};

if (hasInterface) then {
    showDoor = { systemChat (["Door stays shut", "Door opens"] select _this) };
    sleep 2;
    isNil {
        private _typed = format ["%1", doorCode];
        systemChat ("Typing " + _typed);
        [player, _typed] remoteExecCall ["checkCode", 2];
    };
};
