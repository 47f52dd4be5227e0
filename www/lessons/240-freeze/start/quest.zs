// Given: the rest of the quest.
int ticks;
int wrongFrames;

void tick() {
    ticks++;
    if (ticks % 10 == 0) printf("The clock shows %d\n", ticks);
}

generic script Referee {
    void run() {
        // A clock may also tick during start-up, so the first frame is not judged.
        WaitTo(SCR_TIMING_END_FRAME);
        while (true) {
            int before = ticks;
            Waitframe();
            WaitTo(SCR_TIMING_END_FRAME);
            if (ticks != before + 1) wrongFrames++;
        }
    }
}
