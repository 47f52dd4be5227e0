removeAllMissionEventHandlers "EachFrame";
private _target = convoyAt;
sleep 2; // The aircraft flies in.
_target call dropCrate;
