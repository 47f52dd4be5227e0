// Given: the rest of the quest.
int sparks;

void spark() {
    Screen->Circle(6, Hero->X + 8, Hero->Y + 8, 12, 1, 1, 0, 0, 0, false, OP_OPAQUE);
    sparks++;
}

npc script Boar {
    void run(int delay) {
        Waitframes(delay);
        this->X = Hero->X - 40;
        this->Y = Hero->Y;
        Waitframes(1 + Rand(15));
        repeat (16) {
            this->X += 2;
            Waitframe();
        }
    }
}

generic script Referee {
    void run() {
        int health = Hero->HP;
        int before = sparks;
        while (true) {
            WaitTo(SCR_TIMING_END_FRAME);
            bool isHit = Hero->HP < health;
            if (isHit && sparks == before + 1) printf("Hit, with a spark\n");
            else if (isHit && sparks > before) printf("Hit, and %d sparks\n", sparks - before);
            else if (isHit) printf("Hit, and no spark\n");
            else if (sparks > before) printf("A spark, and no hit\n");
            health = Hero->HP;
            before = sparks;
            Waitframe();
        }
    }
}
