addMissionEventHandler ["EachFrame", {
    if (diag_frameNo % 5 == 0) then { [] spawn refreshMap };
}];
