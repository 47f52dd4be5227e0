// Runs on the server, when a truck pulls in.
params ["_truck"];
_truck setFuel 1;
