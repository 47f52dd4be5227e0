// Given: the rest of the quest.
int shieldX;
int shieldsDrawn;

void drawShield(int x, int y) {
    Screen->Rectangle(6, x, y, x + 15, y + 15, 1, 1, 0, 0, 0, false, OP_OPAQUE);
    shieldX = x;
    shieldsDrawn++;
}

generic script Referee {
    void run() {
        while (true) {
            WaitTo(SCR_TIMING_POST_DRAW);
            int gap = Abs(Hero->X - shieldX);
            if (gap == 0) printf("Shield is on the Hero\n");
            else printf("Shield is %f pixels off\n", gap);
            Waitframe();
        }
    }
}
