generic script RaceClock {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_POST_PLAYER_ANIMATE);
            tick();
            if (ticks == 21) repeat (20) tick();
            Waitframe();
        }
    }
}
