sleep 1.4;
{ _x call removeBody; sleep 0.3 } forEach guards;
