// The charge has just been armed.
private _due = time + 0.5;
waitUntil { time >= _due };
call detonate;
