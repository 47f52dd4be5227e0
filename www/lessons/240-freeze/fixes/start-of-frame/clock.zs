generic script RaceClock {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_START_FRAME);
            tick();
            Waitframe();
        }
    }
}
