generic script Shield {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_POST_DRAW);
            drawShield(Hero->X, Hero->Y);
            Waitframe();
        }
    }
}
