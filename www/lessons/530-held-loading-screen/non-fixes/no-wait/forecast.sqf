call MET_fnc_giveWeather;
