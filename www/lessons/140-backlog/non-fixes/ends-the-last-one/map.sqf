refreshing = scriptNull;
addMissionEventHandler ["EachFrame", {
    if (diag_frameNo % 5 == 0) then {
        terminate refreshing;
        refreshing = [] spawn refreshMap;
    };
}];
