// The players have destroyed the nest, whose horde is _this.
["pause", _this] call FF_horror_fnc_hordeControl;
