addMissionEventHandler ["EachFrame", {
    call refreshMap;
}];
