// Given: the siren, and someone who crosses the wire.
if (isNil "crossingAt") then { crossingAt = 0.6 };
if (isNil "testEvery") then { testEvery = 0.5 };
alarm = false;
siren = createTrigger ["EmptyDetector", [1000, 1000]];
siren setTriggerActivation ["NONE", "PRESENT", true];
siren setTriggerInterval testEvery;
siren setTriggerStatements [
    "alarm",
    "systemChat (['Siren', 'False alarm'] select (time < crossingAt))",
    "systemChat 'All clear'"
];
sleep crossingAt;
execVM "tripwire.sqf";
