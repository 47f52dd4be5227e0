generic script RaceClock {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_POST_PLAYER_ANIMATE);
            ticks += 1.5;
            Waitframe();
        }
    }
}
