generic script Shield {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_POST_PLAYER_ANIMATE);
            drawShield(Hero->X, Hero->Y);
            Waitframe();
        }
    }
}
