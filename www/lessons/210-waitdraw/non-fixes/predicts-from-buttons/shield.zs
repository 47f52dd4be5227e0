global script Active {
    void run() {
        while (true) {
            int dx = (Hero->InputRight ? 1.5 : 0) - (Hero->InputLeft ? 1.5 : 0);
            int dy = (Hero->InputDown ? 1.5 : 0) - (Hero->InputUp ? 1.5 : 0);
            drawShield(Hero->X + dx, Hero->Y + dy);
            Waitframe();
        }
    }
}
