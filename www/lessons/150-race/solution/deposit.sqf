// Called for each crate, which is _this.
private _value = _this call appraise;
isNil { funds = funds + _value };
