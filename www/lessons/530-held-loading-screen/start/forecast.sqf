sleep 2;
call MET_fnc_giveWeather;
