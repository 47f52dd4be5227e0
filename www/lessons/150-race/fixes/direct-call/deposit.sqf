[{ funds = funds + _this }, _this call appraise] call CBA_fnc_directCall;
