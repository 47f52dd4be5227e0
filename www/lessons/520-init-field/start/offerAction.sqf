// Given. Its effect is local.
if (!hasInterface) exitWith {};
_this addAction ["Rearm", {}];
systemChat "Action offered";
