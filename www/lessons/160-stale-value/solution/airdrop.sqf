sleep 2; // The aircraft flies in.
private _target = convoyAt;
_target call dropCrate;
