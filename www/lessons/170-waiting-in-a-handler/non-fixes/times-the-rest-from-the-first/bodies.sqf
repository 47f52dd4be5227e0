waitUntil { guards findIf { !alive _x } >= 0 };
sleep 1;
{ _x call removeBody; sleep 0.3 } forEach guards;
