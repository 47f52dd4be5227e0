// Given: the rest of the mission.
searched = 0;

searchHouse = {
    2 call TS_fnc_work;
    searched = searched + 1;
    if (searched == 30) then { systemChat "The town is clear" };
};

sleep 0.1;
[] exec "search.sqs";
