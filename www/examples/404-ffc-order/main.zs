screendata script Room {
    void run() { printf("The screen script is first\n"); }
}

ffc script Leader {
    void run() {
        this->X = 64;
        this->Y = 48;
        this->Vx = 2;
        while (true) {
            Waitframes(60);
            this->Vx = -this->Vx;
        }
    }
}

ffc script Follower {
    void run() {
        ffc leader = Screen->LoadFFC(1);
        while (true) {
            this->X = leader->X;
            this->Y = leader->Y + 16;
            Waitdraw();
            printf("Behind by %d\n", leader->X - this->X);
            Waitframe();
        }
    }
}
