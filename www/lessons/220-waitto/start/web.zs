generic script Web {
    void run() {
        repeat (20) {
            WaitTo(SCR_TIMING_START_FRAME);
            Hero->InputRight = false;
            Waitframe();
        }
    }
}
