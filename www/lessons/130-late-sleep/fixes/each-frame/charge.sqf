addMissionEventHandler ["EachFrame", {
    if (time >= (_thisArgs select 0)) then {
        removeMissionEventHandler ["EachFrame", _thisEventHandler];
        call detonate;
    };
}, [time + 0.5]];
