generic script RaceClock {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_END_FRAME);
            tick();
            Waitframe();
        }
    }
}
