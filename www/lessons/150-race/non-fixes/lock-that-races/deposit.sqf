waitUntil { isNil "busy" };
busy = true;
funds = funds + (_this call appraise);
busy = nil;
