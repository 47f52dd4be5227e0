// The editor's objects are there, and their init fields have run, before this file starts.
if (didJIP) then { systemChat format ["I joined late, and found %1", crate] };
