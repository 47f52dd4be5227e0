// Given: the rest of the quest.
int shieldX;
int shieldY;
int shieldsDrawn;

void drawShield(int x, int y) {
    Screen->Rectangle(6, x, y, x + 15, y + 15, 1, 1, 0, 0, 0, false, OP_OPAQUE);
    shieldX = x;
    shieldY = y;
    shieldsDrawn++;
}

generic script Referee {
    void run() {
        int drawnBefore = 0;
        while (true) {
            // The last moment before the screen is drawn.
            WaitTo(SCR_TIMING_PRE_DRAW);
            int gap = Abs(Hero->X - shieldX) + Abs(Hero->Y - shieldY);
            if (shieldsDrawn == drawnBefore) printf("Shield is missing\n");
            else if (gap == 0) printf("Shield is on the Hero\n");
            else printf("Shield is %f pixels off\n", gap);
            WaitTo(SCR_TIMING_END_FRAME);
            drawnBefore = shieldsDrawn;
            Waitframe();
        }
    }
}
