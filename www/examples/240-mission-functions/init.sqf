#include "settings.hpp"

["init.sqf"] call DEMO_fnc_announce;

for "_i" from 1 to PATROLS do {
    [_i] spawn DEMO_fnc_patrol;
};
