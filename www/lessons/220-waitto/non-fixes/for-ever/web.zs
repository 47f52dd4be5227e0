generic script Web {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_POST_POLL_INPUT);
            Hero->InputRight = false;
            Waitframe();
        }
    }
}
