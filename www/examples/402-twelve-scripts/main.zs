void twice(char32[] name) {
    while (true) {
        printf("%s\n", name);
        Waitdraw();
        printf("%s, after Waitdraw\n", name);
        Waitframe();
    }
}

global script Active {
    void run() { twice("Active"); }
}
hero script HeroActive {
    void run() { twice("HeroActive"); }
}
dmapdata script Dungeon {
    void run() { twice("Dungeon"); }
}
dmapdata script Subscreen {
    void run() { twice("Subscreen"); }
}
screendata script Room {
    void run() { twice("Room"); }
}
ffc script Platform {
    void run() { twice("Platform"); }
}
combodata script Torch {
    void run() { twice("Torch"); }
}
itemsprite script Rupee {
    void run() { twice("Rupee"); }
}
itemdata script Ring {
    void run() { twice("Ring"); }
}
npc script Enemy {
    void run() { twice("Enemy"); }
}
eweapon script Fireball {
    void run() { twice("Fireball"); }
}
lweapon script Arrow {
    void run() { twice("Arrow"); }
}
