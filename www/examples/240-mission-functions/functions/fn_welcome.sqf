["Welcome"] call DEMO_fnc_announce;
