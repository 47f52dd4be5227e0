#define PATROLS 3
#define LEG_SECONDS 0.2
