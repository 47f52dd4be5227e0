[] exec "steps.sqs";

scriptName "bystander";
waitUntil { !isNil "finished" };
systemChat format [
    "The last frame took %1 ms", round (diag_deltaTime * 1000)
];
