private _began = ["SQF", diag_frameNo, diag_tickTime];
for "_n" from 1 to 100 do { allMissionObjects "" };
_began call report;
