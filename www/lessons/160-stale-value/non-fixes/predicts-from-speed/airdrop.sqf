sleep 1;
private _target = convoyAt / time * 2.02;
sleep 1;
_target call dropCrate;
