scriptName "zombie";
while {true} do {
    3 call TS_fnc_work; // looking for someone to chase
    sleep 0.1;
};
