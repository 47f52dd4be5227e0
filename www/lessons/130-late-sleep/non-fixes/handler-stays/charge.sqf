due = time + 0.5;
addMissionEventHandler ["EachFrame", {
    if (time >= due) then { call detonate };
}];
