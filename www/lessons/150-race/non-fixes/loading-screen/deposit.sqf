startLoadingScreen [""];
private _value = _this call appraise;
funds = funds + _value;
endLoadingScreen;
