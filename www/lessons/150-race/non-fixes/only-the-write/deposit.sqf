// Called for each crate, which is _this.
private _before = funds;
private _value = _this call appraise;
isNil { funds = _before + _value };
