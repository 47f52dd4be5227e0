// Forty scripts that never wait, so that every frame's budget goes on instructions.
passes = 0;
private _loops = [
    { private _sum = 0; for "_i" from 1 to 500 do { _sum = (_sum + _i * _i) % 977 } },
    { private _i = 0; while { _i < 500 } do { if (_i % 3 == 0) then { _i = _i + 2 } else { _i = _i + 1 } } },
    { private _list = []; for "_i" from 1 to 200 do { _list pushBack [_i, 0, 0] }; { _x select 0 > 50 } count _list },
    { private _double = { params ["_n"]; _n * 2 }; for "_i" from 1 to 200 do { [_i] call _double } }
];
for "_i" from 0 to 39 do {
    (_loops select (_i % 4)) spawn { while { true } do { call _this; passes = passes + 1 } };
};

sleep 120;
if (passes < 1000) then { throw format ["The loops made only %1 passes", passes] };
systemChat "A scheduler saturated by real loops";
systemChat "end";
