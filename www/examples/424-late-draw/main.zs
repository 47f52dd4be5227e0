void circle(int x) {
    Screen->Circle(6, x, 48, 12, 1, 1, 0, 0, 0, true, OP_OPAQUE);
}

generic script Painter {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_PRE_DRAW);
            circle(96);

            WaitTo(SCR_TIMING_POST_DRAW);
            circle(160);
        }
    }
}
