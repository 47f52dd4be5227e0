generic script Armour {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_POST_PLAYER_ANIMATE);
            if (Hero->InvFrames > 0) spark();
            Waitframe();
        }
    }
}
