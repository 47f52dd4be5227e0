// Runs on the server, when a truck pulls in.
params ["_truck"];
[_truck, 1] remoteExec ["setFuel", _truck];
