// Given: the rest of the quest.
bool isOpen;
int clearFrames;

void openDoor() {
    unless (isOpen) printf("The door opens\n");
    isOpen = true;
}

// It holds out for as many frames as its first attribute says.
npc script Guard {
    void run() {
        Waitframes(this->Attributes[0]);
        printf("A guard falls\n");
        this->HP = 0;
    }
}

generic script Referee {
    void run() {
        bool hasComplained;
        while (true) {
            WaitTo(SCR_TIMING_PRE_DRAW);
            clearFrames = Screen->NumNPCs() > 0 ? 0 : clearFrames + 1;
            bool isEarly = isOpen && clearFrames == 0;
            if (isEarly && !hasComplained) printf("Guards, and an open door\n");
            hasComplained = isEarly;
            if (!isOpen && clearFrames == 12) printf("No guards, and a shut door\n");
            unless (isOpen) Screen->Rectangle(2, 80, 0, 175, 15, 1, 1, 0, 0, 0, true, OP_OPAQUE);
            Waitframe();
        }
    }
}

generic script NewVisit {
    void run() {
        while (true) {
            if (WaitEvent() == GENSCR_EVENT_CHANGE_SCREEN) {
                isOpen = false;
                clearFrames = 0;
            }
        }
    }
}
