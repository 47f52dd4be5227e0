global script Active {
    void run() {
        while (true) {
            for (int paused = 0; paused <= 1; paused++) {
                Game->Suspend[susptHERO] = paused;
                int from = Hero->X;
                Waitframes(15);
                printf("Moved %d\n", Abs(Hero->X - from));
            }
        }
    }
}
