generic script RaceClock {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_POST_NPC_ANIMATE);
            tick();
            Waitframe();
        }
    }
}
