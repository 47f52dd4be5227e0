generic script RaceClock {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_PRE_DRAW);
            tick();
            Waitframe();
        }
    }
}
