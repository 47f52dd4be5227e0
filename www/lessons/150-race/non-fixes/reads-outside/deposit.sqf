private _value = _this call appraise;
private _before = funds;
isNil { funds = _before + _value };
