global script Active {
    void run() {
        while (true) {
            drawShield(Hero->X, Hero->Y);
            Hero->InputLeft = false;
            Hero->InputRight = false;
            Waitframe();
        }
    }
}
