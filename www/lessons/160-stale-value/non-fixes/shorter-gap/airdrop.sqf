sleep 1.92;
private _target = convoyAt;
sleep 0.08;
_target call dropCrate;
