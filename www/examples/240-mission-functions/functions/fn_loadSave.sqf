sleep 0.3;
["The save is loaded"] call DEMO_fnc_announce;
