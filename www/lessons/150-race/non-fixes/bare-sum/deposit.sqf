// Called for each crate, which is _this.
private _value = _this call appraise;
funds = funds + _value;
