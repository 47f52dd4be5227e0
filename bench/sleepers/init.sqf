// Each script wakes every one to five seconds, and has its deadline tested in every frame between.
#define SCRIPTS 10000

wakes = 0;
for "_i" from 1 to SCRIPTS do {
    [] spawn { while { true } do { sleep (1 + random 4); wakes = wakes + 1 } };
};

sleep 60;
if (wakes < 15 * SCRIPTS) then { throw format ["The scripts woke only %1 times", wakes] };
systemChat "10,000 sleeping scripts";
systemChat "end";
