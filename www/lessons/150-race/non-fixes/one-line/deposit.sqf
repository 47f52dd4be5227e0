funds = funds + (_this call appraise);
