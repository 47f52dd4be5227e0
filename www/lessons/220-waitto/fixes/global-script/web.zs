global script Active {
    void run() {
        repeat (20) {
            Hero->InputRight = false;
            Waitframe();
        }
    }
}
