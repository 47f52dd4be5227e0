generic script Web {
    void run() {
        repeat (20) {
            WaitTo(SCR_TIMING_END_FRAME);
            Hero->InputRight = false;
            Waitframe();
        }
    }
}
