refreshing = scriptNull;
addMissionEventHandler ["EachFrame", {
    if (scriptDone refreshing) then { refreshing = [] spawn refreshMap };
}];
