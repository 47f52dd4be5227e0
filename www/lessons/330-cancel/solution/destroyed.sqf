// The players have destroyed the nest, whose horde is _this.
["stop", _this] call FF_horror_fnc_hordeControl;
