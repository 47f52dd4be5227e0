global script Active {
    void run() {
        while (true) {
            drawShield(Hero->X + 1.5, Hero->Y);
            Waitframe();
        }
    }
}
