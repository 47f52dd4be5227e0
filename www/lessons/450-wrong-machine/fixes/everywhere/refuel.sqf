params ["_truck"];
[_truck, 1] remoteExec ["setFuel", 0];
