#include "..\settings.hpp"

while {true} do {
    0.8 call TS_fnc_work;
    sleep LEG_SECONDS;
};
