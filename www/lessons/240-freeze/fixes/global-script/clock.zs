global script Active {
    void run() {
        while (true) {
            tick();
            Waitframe();
        }
    }
}
