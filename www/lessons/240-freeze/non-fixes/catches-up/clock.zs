generic script RaceClock {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_POST_PLAYER_ANIMATE);
            while (ticks < Game->Time * 10000) tick();
            Waitframe();
        }
    }
}
