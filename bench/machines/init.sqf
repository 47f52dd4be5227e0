// Every machine has fifty scripts that never wait, and each client reports to the server ten times a second.
passes = 0;
for "_i" from 1 to 50 do {
    _i spawn {
        while { true } do {
            private _near = [];
            for "_j" from 1 to 100 do { if ((_j * _this) % 7 < 3) then { _near pushBack [_j, _this, 0] } };
            if (count _near > 0) then { isNil { passes = passes + 1 } };
        };
    };
};

if (!isServer) exitWith {
    [{ [clientOwner, passes] remoteExecCall ["report", 2] }, 0.1] call CBA_fnc_addPerFrameHandler;
};
reports = createHashMap;
report = { reports set _this };
sleep 20;
if ({ _x > 100 } count values reports != 8) then { throw format ["The clients reported %1", reports] };
systemChat "A server and 8 clients with 50 busy scripts each";
systemChat "end";
