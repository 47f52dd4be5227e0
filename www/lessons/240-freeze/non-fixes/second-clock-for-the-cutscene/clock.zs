generic script RaceClock {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_POST_PLAYER_ANIMATE);
            tick();
            Waitframe();
        }
    }
}

global script Active {
    void run() {
        Waitframes(20);
        repeat (20) {
            tick();
            Waitframe();
        }
    }
}
