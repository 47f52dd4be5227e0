addMissionEventHandler ["EachFrame", {
    [] spawn {
        scriptName "refresh";
        call refreshMap;
    };
}];
