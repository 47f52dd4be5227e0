180 call TS_fnc_work;
["The save is loaded"] call DEMO_fnc_announce;
