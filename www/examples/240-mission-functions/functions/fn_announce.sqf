params ["_what"];
private _mode = ["unscheduled", "scheduled"] select canSuspend;
systemChat format ["%1, %2", _what, _mode];
