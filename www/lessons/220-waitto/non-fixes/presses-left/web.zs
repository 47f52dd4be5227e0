generic script Web {
    void run() {
        repeat (20) {
            WaitTo(SCR_TIMING_POST_POLL_INPUT);
            Hero->InputLeft = true;
            Waitframe();
        }
    }
}
