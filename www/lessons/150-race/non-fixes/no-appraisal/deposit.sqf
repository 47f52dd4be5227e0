isNil { funds = funds + _this * 10 };
