generic script Web {
    void run() {
        repeat (20) {
            WaitTo(SCR_TIMING_START_FRAME);
            Game->Suspend[susptHERO] = true;
            Waitframe();
        }
        Game->Suspend[susptHERO] = false;
    }
}
