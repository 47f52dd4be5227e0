["edit", _this, [["maxAlive", 3]]] call FF_horror_fnc_hordeControl;
