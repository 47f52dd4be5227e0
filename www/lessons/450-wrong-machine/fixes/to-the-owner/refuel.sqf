params ["_truck"];
[_truck, 1] remoteExecCall ["setFuel", owner _truck];
