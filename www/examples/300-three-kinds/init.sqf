[] execVM "scan.sqf";
[] exec "radio.sqs";
[] execFSM "sentry.fsm";
