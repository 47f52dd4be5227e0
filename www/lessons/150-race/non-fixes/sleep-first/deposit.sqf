// Called for each crate, which is _this.
private _value = _this call appraise;
sleep random 0.1;
funds = funds + _value;
