global script Init {
    void run() { printf("Init\n"); }
}

hero script HeroInit {
    void run() { printf("HeroInit\n"); }
}

global script onSaveLoad {
    void run() { printf("onSaveLoad\n"); }
}

global script onLaunch {
    void run() { printf("onLaunch\n"); }
}

global script onContGame {
    void run() { printf("onContGame\n"); }
}

global script Active {
    void run() {
        printf("Active, in frame 1\n");
        while (true) Waitframe();
    }
}
