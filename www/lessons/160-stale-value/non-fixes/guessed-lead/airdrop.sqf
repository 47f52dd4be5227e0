private _target = convoyAt + 36;
sleep 2; // The aircraft flies in.
_target call dropCrate;
