// Given: the rest of the quest.
int ticks;

void tick() {
    ticks++;
    if (ticks % 10 == 0) printf("The clock shows %d\n", ticks);
}
